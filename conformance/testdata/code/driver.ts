// Drives a generated module: `COMMAND FOLDER`. It replaces each file AGENT.N in
// the folder with the command's answer to what the file holds.
import { deepEqual } from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AGENTS, HandoffError, type Agent } from "./src/handoff.gen.js";

const [command, folder = ""] = process.argv.slice(2);

async function answer(agent: Agent, text: string): Promise<string | Uint8Array> {
  const replies = text.split("\f");
  let sent = "";
  const run = async (prompt: string): Promise<string> => {
    sent += `${prompt}\f`;
    return replies.shift() ?? "";
  };
  try {
    switch (command) {
      case "verify":
        agent.verifyHandoff(text);
        break;
      case "receipts":
        agent.verifyHandoff(text.split("\n"));
        break;
      case "check": {
        const { ok, missing, stale, unexpected } = agent.checkHandoff(text);
        return [ok, missing, stale, unexpected, agent.stripEcho(text)].join("\n");
      }
      case "delegate": {
        const report = await agent.delegate("Count.", run);
        return sent + report;
      }
      case "retries": {
        const report = await agent.delegate("Count.", run, { retries: Number(replies.shift()) });
        return sent + report;
      }
      case "read":
      case "refusal":
        deepEqual(Buffer.from(agent.readFile(text)), Buffer.from(agent.readBytes(text)));
        return agent.readBytes(text);
      case "parts": {
        const skills = agent.skills.map((s) => `${s.id}|${s.description}|${s.folder}`);
        return [agent.systemPrompt, agent.handshake, agent.context, ...skills].join("\f");
      }
      case "prompt":
        return agent.systemPrompt;
    }
    return "";
  } catch (error) {
    if (error instanceof RangeError) return `${sent}invalid`;
    if (!(error instanceof HandoffError)) throw error;
    if (command === "retries") return `${sent}refused: ${error.reply}`;
    if (command === "verify") {
      const c = agent.checkHandoff(text);
      deepEqual([error.ok, error.missing, error.stale, error.unexpected], [c.ok, c.missing, c.stale, c.unexpected]);
    }
    return command === "read" ? "refused" : sent + error.message;
  }
}

for (const agent of Object.values<Agent>(AGENTS)) {
  for (const name of readdirSync(folder).filter((name) => name.startsWith(`${agent.name}.`))) {
    const file = join(folder, name);
    writeFileSync(file, await answer(agent, readFileSync(file, "utf8")));
  }
}
