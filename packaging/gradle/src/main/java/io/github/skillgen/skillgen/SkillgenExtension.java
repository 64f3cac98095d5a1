package io.github.skillgen.skillgen;

import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;

/** The block {@code skillgen { }} of a build script. */
public interface SkillgenExtension {
    /** The folder of skillgen.yaml. The default is the Gradle project's. */
    DirectoryProperty getDirectory();

    /** Whether a warning is an error. The default is false. */
    Property<Boolean> getStrict();

    /** The program to run. The default is the one that was released with this plugin. */
    RegularFileProperty getProgram();
}
