package io.github.skillgen.skillgen;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** The task skillgenInstall. A repository's files are not executable, so it makes a copy that is. */
@DisableCachingByDefault(because = "It only copies a file")
public abstract class InstallTask extends DefaultTask {
    /** The program in the Maven repository, or nothing if this platform has none. */
    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getArtifact();

    /** The copy. */
    @OutputFile
    public abstract RegularFileProperty getProgram();

    /** Makes the copy. */
    @TaskAction
    public void install() throws IOException {
        if (getArtifact().isEmpty()) {
            throw new GradleException("skillgen: there is no program for " + Platform.current() + ".\n"
                    + "Build it from its source with `go build ./cmd/skillgen`, and name it with `skillgen { program = file(\"PATH\") }`.");
        }
        File program = getProgram().get().getAsFile();
        Files.copy(getArtifact().getSingleFile().toPath(), program.toPath(), StandardCopyOption.REPLACE_EXISTING);
        if (!program.setExecutable(true, false)) {
            throw new GradleException("skillgen: cannot make " + program + " executable.");
        }
    }
}
