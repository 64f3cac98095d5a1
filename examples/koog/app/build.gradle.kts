plugins {
    application
    kotlin("jvm")
    kotlin("plugin.serialization")
    id("com.gradleup.shadow")
}

dependencies {
    implementation(project(":triage"))
    runtimeOnly("org.slf4j:slf4j-nop:2.0.17")
}

application {
    mainClass = "desk.MainKt"
}

tasks.shadowJar {
    archiveFileName = "desk.jar"
    // Koog finds its HTTP client through service files, which several jars have.
    filesMatching("META-INF/services/**") { duplicatesStrategy = DuplicatesStrategy.INCLUDE }
    mergeServiceFiles()
}
