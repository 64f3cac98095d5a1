package io.github.skillgen.skillgen;

import java.util.Map;
import java.util.Optional;

/** A system and a processor, as Java names them. */
record Platform(String system, String processor) {
    // The values are the halves of the classifiers that the packaging command writes.
    private static final Map<String, String> SYSTEMS = Map.of("Linux", "linux", "Mac", "osx", "Windows", "windows");
    private static final Map<String, String> PROCESSORS = Map.of("amd64", "x86_64", "x86_64", "x86_64", "aarch64", "aarch_64");

    static Platform current() {
        return new Platform(System.getProperty("os.name"), System.getProperty("os.arch"));
    }

    /** The Maven classifier of its program, if there is one. */
    Optional<String> classifier() {
        String family = SYSTEMS.get(system.split(" ")[0]); // As in "Mac OS X" and "Windows 11".
        String kind = PROCESSORS.get(processor);
        return family == null || kind == null ? Optional.empty() : Optional.of(family + "-" + kind);
    }

    String programName() {
        return system.startsWith("Windows") ? "skillgen.exe" : "skillgen";
    }

    @Override
    public String toString() {
        return system + " on " + processor;
    }
}
