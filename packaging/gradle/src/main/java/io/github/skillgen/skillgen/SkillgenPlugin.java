package io.github.skillgen.skillgen;

import java.util.ResourceBundle;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Runs skillgen before a project and its subprojects compile, and has their task check fail on drift. */
public final class SkillgenPlugin implements Plugin<Project> {
    private static final String GROUP = "skillgen";

    @Override
    public void apply(Project project) {
        SkillgenExtension settings = project.getExtensions().create("skillgen", SkillgenExtension.class);
        settings.getDirectory().convention(project.getLayout().getProjectDirectory());
        settings.getStrict().convention(false);
        settings.getProgram().convention(addInstall(project).flatMap(InstallTask::getProgram));

        TaskContainer tasks = project.getTasks();
        tasks.withType(SkillgenTask.class).configureEach(task -> {
            task.setGroup(GROUP);
            task.getDirectory().convention(settings.getDirectory());
            task.getStrict().convention(settings.getStrict());
            task.getProgram().convention(settings.getProgram());
            task.getOutputs().upToDateWhen(self -> ((SkillgenTask) self).passesCheck());
        });
        TaskProvider<CheckTask> check = tasks.register("skillgenCheck", CheckTask.class,
                task -> task.setDescription("Fails if the files that skillgen generates are out of date."));
        TaskProvider<GenerateTask> generate = tasks.register("skillgen", GenerateTask.class, task -> {
            task.setDescription("Generates each sub-agent's files from its rules and skills.");
            task.mustRunAfter(check); // Otherwise the check would see fresh files, and always pass.
        });

        TaskOrder order = new TaskOrder(generate);
        project.allprojects(each -> {
            each.getTasks().configureEach(order::arrange);
            each.getPlugins().withType(LifecycleBasePlugin.class).configureEach(
                    base -> each.getTasks().named(LifecycleBasePlugin.CHECK_TASK_NAME, task -> task.dependsOn(check)));
        });
    }

    /** Adds the task that takes this machine's program from a Maven repository, at the plugin's own version. */
    private static TaskProvider<InstallTask> addInstall(Project project) {
        Platform platform = Platform.current();
        String coordinates = ResourceBundle.getBundle(SkillgenPlugin.class.getPackageName() + ".release").getString("program");
        Configuration artifact = project.getConfigurations().create("skillgenProgram", configuration -> {
            configuration.setDescription("The skillgen program for this machine.");
            configuration.setCanBeConsumed(false);
        });
        platform.classifier().ifPresent(classifier -> project.getDependencies().add(artifact.getName(), coordinates + ":" + classifier + "@exe"));
        return project.getTasks().register("skillgenInstall", InstallTask.class, task -> {
            task.setGroup(GROUP);
            task.setDescription("Puts the skillgen program in the build folder.");
            task.getArtifact().from(artifact);
            task.getProgram().convention(project.getLayout().getBuildDirectory().file("skillgen/" + platform.programName()));
        });
    }
}
