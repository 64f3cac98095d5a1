// Drives a generated module: `run CLIENT PROMPT` or `verify FOLDER`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { AGENTS, HandoffError, verifyHandoff } from "./agents.gen.js";

const [command, path = "", prompt = ""] = process.argv.slice(2);
if (command === "run") {
  for await (const message of query({ prompt, options: { agents: AGENTS, pathToClaudeCodeExecutable: path } })) {
    console.log(message.type);
  }
} else {
  for (const name of readdirSync(path)) {
    const file = join(path, name);
    try {
      verifyHandoff(parse(name).name, readFileSync(file, "utf8"));
      writeFileSync(file, "");
    } catch (error) {
      if (!(error instanceof HandoffError)) throw error;
      writeFileSync(file, error.message);
    }
  }
}
