"""Runs every agent on a real framework: `FRAMEWORK URL`. Its task is its name, and its report is printed."""

import asyncio
import sys
from collections.abc import Callable

from handoff_gen import AGENTS, HandoffError
from handoff_gen import Agent as SubAgent

framework, url = sys.argv[1:]


def file_tool(vision: SubAgent) -> Callable[[str], str | bytes]:
    def read_file(path: str) -> str | bytes:
        """Read a file that one of your rules or skills names."""
        try:
            return vision.read_file(path)
        except HandoffError as error:
            return str(error)  # The model reads it, and can try again.

    return read_file


async def on_openai_agents(sub: SubAgent) -> str:
    from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
    from openai import AsyncOpenAI

    set_tracing_disabled(True)
    model = OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=url, api_key="made-up"))
    agent = Agent(name=sub.name, instructions=sub.system_prompt, tools=[function_tool(file_tool(sub))], model=model)

    async def run(prompt: str) -> str:
        result = Runner.run_streamed(agent, prompt)  # The mock only streams.
        async for _ in result.stream_events():
            pass
        return str(result.final_output)

    return await sub.delegate_async(sub.name, run)


async def on_pydantic_ai(sub: SubAgent) -> str:
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    model = OpenAIChatModel("mock", provider=OpenAIProvider(base_url=url, api_key="made-up"))
    agent = Agent(model, instructions=sub.system_prompt, tools=[file_tool(sub)])

    async def run(prompt: str) -> str:
        async with agent.run_stream(prompt) as result:
            return await result.get_output()

    return await sub.delegate_async(sub.name, run)


async def main() -> None:
    run = {"openai-agents": on_openai_agents, "pydantic-ai": on_pydantic_ai}[framework]
    for sub in AGENTS.values():
        print(f"<{await run(sub)}>")


asyncio.run(main())
