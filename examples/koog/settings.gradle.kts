pluginManagement {
    repositories {
        maven { url = uri("../../dist/maven") } // skillgen's plugin
        mavenCentral()
    }
}

dependencyResolutionManagement {
    repositories {
        maven { url = uri("../../dist/maven") } // skillgen's program
        mavenCentral()
    }
}

rootProject.name = "desk"

include("app", "triage")
