package robot

import ai.koog.agents.core.agent.AIAgent
import ai.koog.prompt.executor.clients.openai.OpenAIModels
import java.io.File
import kotlinx.coroutines.runBlocking
import robot.handoff.SubAgent

/** Runs each sub-agent through Koog. Given a folder, it saves there what each model was sent. */
fun main(args: Array<String>): Unit = runBlocking {
    for (subAgent in SubAgent.entries) {
        val executor = RecordingExecutor()
        val agent = AIAgent(
            promptExecutor = executor,
            llmModel = OpenAIModels.Chat.GPT4o,
            systemPrompt = subAgent.systemPrompt(),
        )
        // The host checks the reply, because Koog would hand a child's exception to its parent as a result.
        subAgent.verifyHandoff(agent.run("Report."))
        println("${subAgent.agentName}: handoff verified")
        args.firstOrNull()?.let { File(it, subAgent.agentName).writeText(executor.sent) }
    }
}
