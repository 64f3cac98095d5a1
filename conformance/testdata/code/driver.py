"""Drives a generated module: `COMMAND FOLDER`. It replaces each file AGENT.N in
the folder with the command's answer to what the file holds."""

import asyncio
import sys
from pathlib import Path

from handoff_gen import AGENTS, Agent, HandoffError


class Model:
    """Gives its replies in turn, and keeps the prompts."""

    def __init__(self, replies: list[str]) -> None:
        self.replies = replies
        self.sent: list[str] = []

    def run(self, prompt: str) -> str:
        self.sent.append(prompt)
        return self.replies.pop(0)

    async def run_async(self, prompt: str) -> str:
        return self.run(prompt)


def delegate(agent: Agent, text: str, awaited: bool) -> str:
    model = Model(text.split("\f"))
    try:
        result = asyncio.run(agent.delegate_async("Count.", model.run_async)) if awaited else agent.delegate("Count.", model.run)
    except HandoffError as error:
        result = str(error)
    return "\f".join([*model.sent, result])


def retry(agent: Agent, text: str, awaited: bool) -> str:
    count, *replies = text.split("\f")
    model = Model(replies)
    try:
        if awaited:
            result = asyncio.run(agent.delegate_async("Count.", model.run_async, retries=int(count)))
        else:
            result = agent.delegate("Count.", model.run, retries=int(count))
    except HandoffError as error:
        result = f"refused: {error.reply}"
    except ValueError:
        result = "invalid"
    return "\f".join([*model.sent, result])


def answer(command: str, agent: Agent, text: str) -> str | bytes:
    try:
        match command:
            case "verify":
                agent.verify_handoff(text)
            case "receipts":
                agent.verify_handoff(text.split("\n"))
            case "check":
                c = agent.check_handoff(text)
                lists = [",".join(ids) for ids in (c.missing, c.stale, c.unexpected)]
                return "\n".join([str(c.ok).lower(), *lists, agent.strip_echo(text)])
            case "delegate":
                assert delegate(agent, text, True) == delegate(agent, text, False)
                return delegate(agent, text, False)
            case "retries":
                assert retry(agent, text, True) == retry(agent, text, False)
                return retry(agent, text, False)
            case "read" | "refusal":
                assert agent.read_file(text) in (agent.read_bytes(text).decode(errors="replace"), agent.read_bytes(text))
                return agent.read_bytes(text)
            case "parts":
                skills = [f"{s.id}|{s.description}|{s.folder}" for s in agent.skills]
                return "\f".join([agent.system_prompt, agent.handshake, agent.context, *skills])
            case "prompt":
                return agent.system_prompt
    except HandoffError as error:
        if command == "verify":
            c = agent.check_handoff(text)
            assert (error.ok, error.missing, error.stale, error.unexpected) == (c.ok, c.missing, c.stale, c.unexpected)
        return "refused" if command == "read" else str(error)
    return ""


for agent in AGENTS.values():
    for file in Path(sys.argv[2]).glob(f"{agent.name}.*"):
        result = answer(sys.argv[1], agent, file.read_bytes().decode())
        file.write_bytes(result.encode() if isinstance(result, str) else result)
