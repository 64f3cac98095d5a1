"""Drives a generated module: `run CLIENT PROMPT` or `verify FOLDER`."""

import asyncio
import sys
from pathlib import Path

from claude_agent_sdk import ClaudeAgentOptions, query

from agents_gen import AGENTS, HandoffError, verify_handoff


async def run(client: str, prompt: str) -> None:
    async for _ in query(prompt=prompt, options=ClaudeAgentOptions(agents=AGENTS, cli_path=client)):
        pass


def verify(folder: str) -> None:
    for file in Path(folder).iterdir():
        try:
            verify_handoff(file.stem, file.read_bytes().decode())
            file.write_bytes(b"")
        except HandoffError as error:
            file.write_bytes(str(error).encode())


if sys.argv[1] == "run":
    asyncio.run(run(sys.argv[2], sys.argv[3]))
else:
    verify(sys.argv[2])
