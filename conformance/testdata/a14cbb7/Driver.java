// Drives generated Kotlin from Java, once PACKAGE is filled in:
// `prompts FOLDER`, `verify FOLDER`, or `rules|skills FOLDER TILE...`.
package PACKAGE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public final class Driver {
    public static void main(String[] args) throws IOException {
        for (SubAgent agent : SubAgent.values()) {
            if (args[0].equals("prompts")) {
                Files.writeString(Path.of(args[1], agent.getAgentName()), agent.systemPrompt());
            }
            for (File file : new File(args[1]).listFiles((dir, name) -> name.startsWith(agent.getAgentName() + "."))) {
                String reply = Files.readString(file.toPath());
                try {
                    agent.verifyHandoff(reply);
                    Files.writeString(file.toPath(), "");
                } catch (HandoffException e) {
                    Files.writeString(file.toPath(), e.getMessage());
                }
            }
        }
        for (int i = 2; i < args.length; i++) {
            String text;
            try {
                text = args[0].equals("rules") ? SkillHandoffKt.readSkillRules(args[i]) : SkillHandoffKt.readSkills(args[i]);
            } catch (HandoffException e) {
                text = e.getMessage();
            }
            Files.writeString(Path.of(args[1], String.valueOf(i - 2)), text);
        }
    }
}
