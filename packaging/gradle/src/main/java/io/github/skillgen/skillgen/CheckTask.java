package io.github.skillgen.skillgen;

import java.util.List;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** The task skillgenCheck, which writes nothing. */
@DisableCachingByDefault(because = "It has no outputs")
public abstract class CheckTask extends SkillgenTask {
    private static final int DRIFT = 1;

    /** Fails if the generated files are out of date. */
    @TaskAction
    public void check() {
        perform(List.of("check"), status -> status == DRIFT ? "In this build, `gradle skillgen` runs skillgen." : "");
    }
}
