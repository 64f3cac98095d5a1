// Runs each agent of PACKAGE as a real Koog agent, and saves its prompt in a file of its name: `ProbeKt FOLDER`.
package PACKAGE

import ai.koog.agents.core.agent.AIAgent
import ai.koog.prompt.executor.clients.openai.OpenAIModels
import ai.koog.prompt.message.MessagePart
import desk.ScriptedExecutor
import java.io.File

suspend fun main(args: Array<String>) {
    for (agent in SubAgent.entries) {
        val executor = ScriptedExecutor({ sent ->
            File(args[0], agent.agentName).writeText(sent)
            MessagePart.Text("Done.")
        })
        AIAgent(executor, OpenAIModels.Chat.GPT4o, systemPrompt = agent.systemPrompt()).run("Report.")
    }
}
