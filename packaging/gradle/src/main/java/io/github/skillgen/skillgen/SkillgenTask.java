package io.github.skillgen.skillgen;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.process.ExecOutput;
import org.gradle.work.DisableCachingByDefault;

/**
 * A task that runs skillgen.
 *
 * <p>No list of files can stand for all that skillgen depends on: a file that does not exist yet counts, and so does
 * what git ignores. So beside its declared inputs, a task is up to date only if {@code skillgen check} passes now.
 */
@DisableCachingByDefault(because = "Only skillgen knows all of its inputs")
public abstract class SkillgenTask extends DefaultTask {
    /** What a run of the program left. */
    record Run(int status, String output, String errors) {}

    /** The program to run. */
    @InputFile
    @PathSensitive(PathSensitivity.NONE)
    public abstract RegularFileProperty getProgram();

    /** Whether a warning is an error. */
    @Input
    public abstract Property<Boolean> getStrict();

    /** The folder of skillgen.yaml. */
    @Internal
    public abstract DirectoryProperty getDirectory();

    /** The configuration, under each name that it may have. */
    @InputFiles
    @PathSensitive(PathSensitivity.NAME_ONLY)
    public List<File> getConfigurationFiles() {
        return List.of(inDirectory("skillgen.yaml"), inDirectory("skillgen.yml"));
    }

    @Inject
    protected abstract ProviderFactory getProviders();

    final File inDirectory(String path) {
        return getDirectory().get().file(path).getAsFile();
    }

    /** Without a configuration here, skillgen would take a folder above, and the paths that it reports would start there. */
    final boolean hasConfiguration() {
        return getConfigurationFiles().stream().anyMatch(File::isFile);
    }

    final boolean passesCheck() {
        return hasConfiguration() && run(List.of("check")).status() == 0;
    }

    /** Runs a command, and logs what it prints. If that fails, so does the task, with advice for the exit status. */
    final void perform(List<String> command, IntFunction<String> advice) {
        if (!hasConfiguration()) {
            throw new GradleException("skillgen: there is no skillgen.yaml in " + getDirectory().get() + ".\n"
                    + "Run `" + getProgram().get() + " init` there, or name its folder with `skillgen { directory = file(\"PATH\") }`.");
        }
        Run run = run(command);
        if (!run.output().isBlank()) {
            getLogger().log(run.status() == 0 ? LogLevel.LIFECYCLE : LogLevel.QUIET, run.output().stripTrailing());
        }
        if (run.status() != 0) {
            String exit = "skillgen " + command.get(0) + " ended with status " + run.status() + ".";
            throw new GradleException(String.join("\n", exit, run.errors().strip(), advice.apply(run.status())).strip());
        }
        if (!run.errors().isBlank()) {
            getLogger().warn(run.errors().stripTrailing());
        }
    }

    final Run run(List<String> command) {
        ExecOutput process = getProviders().exec(spec -> {
            spec.setExecutable(getProgram().get().getAsFile());
            spec.setWorkingDir(getDirectory().get().getAsFile());
            spec.args(command).args("--strict=" + getStrict().get());
            spec.setIgnoreExitValue(true);
        });
        return new Run(process.getResult().get().getExitValue(), text(process.getStandardOutput()), text(process.getStandardError()));
    }

    /** skillgen prints UTF-8, whatever the system's encoding. */
    private static String text(ExecOutput.StandardStreamContent stream) {
        return new String(stream.getAsBytes().get(), StandardCharsets.UTF_8);
    }
}
