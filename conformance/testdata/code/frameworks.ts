// Runs every agent on the AI SDK: `URL`. Its task is its name, and its report is printed.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { AGENTS } from "./src/handoff.gen.ts";

const model = createOpenAICompatible({ name: "mock", baseURL: process.argv[2], apiKey: "made-up" })("mock");

for (const sub of Object.values(AGENTS)) {
  const tools = {
    read_file: tool({ inputSchema: z.object({ path: z.string() }), execute: ({ path }) => sub.readFile(path) }),
  };
  const report = await sub.delegate(
    sub.name,
    (prompt) => streamText({ model, instructions: sub.systemPrompt, prompt, tools, stopWhen: stepCountIs(9) }).text,
  );
  console.log(`<${report}>`);
}
