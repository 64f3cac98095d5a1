package io.github.skillgen.skillgen;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.gradle.api.Task;
import org.gradle.api.tasks.Delete;
import org.gradle.api.tasks.TaskProvider;

/** Puts other tasks after the task skillgen. */
final class TaskOrder {
    private final TaskProvider<GenerateTask> generate;

    /** That task and all that it waits for, such as a user's task that installs tiles. It is filled on first use. */
    private final Set<Task> earlier = new HashSet<>();

    TaskOrder(TaskProvider<GenerateTask> generate) {
        this.generate = generate;
    }

    /**
     * Compiling brings skillgen into a build. Any other task may read the sources too, as a linter or a sources jar
     * does, and Gradle fails a build that leaves such a task's order open. So those wait for skillgen if it runs.
     */
    void arrange(Task task) {
        if (task instanceof SkillgenTask || task instanceof InstallTask || task instanceof Delete) {
            return;
        }
        Callable<List<Task>> unlessCircular = () -> {
            addEarlier(generate.get());
            return earlier.contains(task) ? List.of() : List.of(generate.get());
        };
        if (task.getName().startsWith("compile")) { // The compilers' tasks share no type.
            task.dependsOn(unlessCircular);
        } else {
            task.mustRunAfter(unlessCircular);
        }
    }

    private void addEarlier(Task task) {
        if (earlier.add(task)) {
            task.getTaskDependencies().getDependencies(task).forEach(this::addEarlier);
            task.getMustRunAfter().getDependencies(task).forEach(this::addEarlier);
        }
    }
}
