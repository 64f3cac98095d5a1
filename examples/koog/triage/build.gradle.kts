plugins {
    kotlin("jvm")
    kotlin("plugin.serialization")
}

dependencies {
    api("ai.koog:koog-agents:1.1.1")
}
