plugins {
    id("io.github.skillgen.skillgen") version "0.0.0"
    kotlin("jvm") version "2.3.21" apply false
    kotlin("plugin.serialization") version "2.3.21" apply false
    id("com.gradleup.shadow") version "9.3.1" apply false
}
