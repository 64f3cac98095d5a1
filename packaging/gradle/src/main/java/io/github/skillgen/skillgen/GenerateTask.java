package io.github.skillgen.skillgen;

import groovy.json.JsonSlurper;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputFiles;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** The task skillgen. */
@DisableCachingByDefault(because = "Only skillgen knows all of its inputs")
public abstract class GenerateTask extends SkillgenTask {
    /** Whether to pass --force. It changes nothing where the files are up to date, so it is no input. */
    @Internal
    @Option(option = "force", description = "Replaces files that were edited by hand or are not skillgen's.")
    public abstract Property<Boolean> getForce();

    /**
     * The Kotlin files that a run writes or removes. Gradle must know them, or it may compile what it remembers of them.
     * The other files are not declared, because cleanSkillgen deletes outputs: some also hold the user's text, and a
     * clone with no tiles cannot make its bundle or its lock file again.
     */
    @OutputFiles
    public List<File> getSources() {
        if (!hasConfiguration() || !getProgram().get().getAsFile().isFile()) { // An IDE may ask before it is installed.
            return List.of();
        }
        Run plan = run(List.of("generate", "--dry-run", "--force", "--format", "json"));
        if (plan.status() != 0) { // The task will fail, and say why.
            return List.of();
        }
        Object result = field(new JsonSlurper().parseText(plan.output()), "result");
        return Stream.concat(paths(field(result, "outputs")), paths(field(result, "removed")))
                .filter(path -> path.endsWith(".kt"))
                .map(this::inDirectory)
                .toList();
    }

    /** Writes the generated files. */
    @TaskAction
    public void generate() {
        perform(List.of("generate", "--force=" + getForce().getOrElse(false)), status -> "");
    }

    private static Object field(Object json, String name) {
        return json instanceof Map<?, ?> object ? object.get(name) : null;
    }

    private static Stream<String> paths(Object json) {
        return json instanceof List<?> list ? list.stream().map(Object::toString) : Stream.empty();
    }
}
