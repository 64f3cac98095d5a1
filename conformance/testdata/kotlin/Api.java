// Calls generated Kotlin from Java, once PACKAGE is filled in: `Api COMMAND FOLDER`.
// Each file AGENT.N in the folder holds an input, and is overwritten with the answer.
package PACKAGE;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

public final class Api {
    public static void main(String[] args) throws IOException {
        for (SubAgent agent : SubAgent.values()) {
            for (File file : new File(args[1]).listFiles((dir, name) -> name.startsWith(agent.getAgentName() + "."))) {
                String input = Files.readString(file.toPath());
                Files.write(file.toPath(), args[0].equals("bytes") ? bytes(agent, input) : answer(args[0], agent, input).getBytes(UTF_8));
            }
        }
    }

    private static byte[] bytes(SubAgent agent, String path) {
        try {
            return agent.readBytes(path);
        } catch (HandoffException e) {
            return (e.getMessage().contains("has no file") ? "refused" : e.getMessage()).getBytes(UTF_8);
        }
    }

    private static String answer(String command, SubAgent agent, String input) {
        StringBuilder sent = new StringBuilder();
        try {
            return switch (command) {
                case "check" -> check(agent, input);
                case "receipts" -> {
                    agent.verifyHandoff(List.of(input.split("\n")));
                    yield "";
                }
                case "delegate" -> {
                    Iterator<String> replies = List.of(input.split("\f")).iterator();
                    String report = agent.delegateBlocking("Count.", prompt -> {
                        sent.append(prompt).append('\f');
                        return replies.next();
                    });
                    yield sent + report;
                }
                case "retries" -> {
                    Iterator<String> replies = List.of(input.split("\f")).iterator();
                    String report = agent.delegateBlocking("Count.", Integer.parseInt(replies.next()), prompt -> {
                        sent.append(prompt).append('\f');
                        return replies.next();
                    });
                    yield sent + report;
                }
                case "text" -> agent.readFile(input);
                case "layout" -> String.join("|", agent.systemPrompt(), agent.handshake(), agent.context());
                case "skills" -> agent.getSkills().stream()
                    .map(skill -> String.join("|", skill.getId(), skill.getDescription(), skill.getFolder()))
                    .collect(Collectors.joining("\n"));
                default -> throw new UnsupportedOperationException(command);
            };
        } catch (HandoffException e) {
            return sent + (command.equals("retries") ? "refused: " + e.getReply() : e.getMessage());
        } catch (IllegalArgumentException e) {
            return sent + "invalid";
        }
    }

    private static String check(SubAgent agent, String reply) {
        SubAgent.Check check = agent.checkHandoff(reply);
        List<List<String>> lists = List.of(check.getMissing(), check.getStale(), check.getUnexpected());
        try {
            agent.verifyHandoff(reply);
        } catch (HandoffException e) {
            if (!lists.equals(List.of(e.getMissing(), e.getStale(), e.getUnexpected()))) {
                return "the exception and the verdict differ";
            }
        }
        String ids = lists.stream().map(list -> String.join(",", list)).collect(Collectors.joining("\n"));
        return check.getOk() + "\n" + ids + "\n" + agent.stripEcho(reply);
    }
}
