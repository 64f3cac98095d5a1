import org.jetbrains.kotlin.gradle.tasks.KotlinCompilationTask

plugins {
    base
    kotlin("jvm") version "2.3.21" apply false
    kotlin("plugin.serialization") version "2.3.21" apply false
    id("com.gradleup.shadow") version "9.3.1" apply false
}

val skillgenCheck = tasks.register<Exec>("skillgenCheck") {
    description = "Fails if the generated Kotlin is out of date."
    commandLine("skillgen", "check")
}

val skillgen = tasks.register<Exec>("skillgen") {
    description = "Generates each module's SkillHandoff.kt."
    commandLine("skillgen", "--quiet")
    mustRunAfter(skillgenCheck) // Otherwise the check would see fresh files, and always pass.
}

tasks.check { dependsOn(skillgenCheck) }

subprojects {
    tasks.withType<KotlinCompilationTask<*>>().configureEach { dependsOn(skillgen) }
}
