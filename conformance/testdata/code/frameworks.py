"""Runs every agent on a real framework: `FRAMEWORK URL`. Its task is its name, and its report is printed."""

import asyncio
import sys

from handoff_gen import AGENTS
from handoff_gen import Agent as SubAgent

framework, url = sys.argv[1:]


async def on_openai_agents(sub: SubAgent) -> str:
    from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
    from openai import AsyncOpenAI

    set_tracing_disabled(True)
    model = OpenAIChatCompletionsModel("mock", AsyncOpenAI(base_url=url, api_key="made-up"))
    agent = Agent(name=sub.name, instructions=sub.system_prompt, tools=[function_tool(sub.read_file)], model=model)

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
    agent = Agent(model, instructions=sub.system_prompt, tools=[sub.read_file])

    async def run(prompt: str) -> str:
        async with agent.run_stream(prompt) as result:
            return await result.get_output()

    return await sub.delegate_async(sub.name, run)


async def main() -> None:
    run = {"openai-agents": on_openai_agents, "pydantic-ai": on_pydantic_ai}[framework]
    for sub in AGENTS.values():
        print(f"<{await run(sub)}>")


asyncio.run(main())
