package desk

import ai.koog.agents.core.agent.AIAgent
import ai.koog.agents.core.tools.SimpleTool
import ai.koog.agents.core.tools.ToolRegistry
import ai.koog.prompt.executor.model.PromptExecutor
import ai.koog.prompt.llm.LLModel
import ai.koog.serialization.typeToken
import desk.SubAgent.BILLING
import kotlinx.serialization.Serializable

/** A parent agent that answers customers, with the billing agent as its tool. */
class Desk(private val executor: PromptExecutor, private val model: LLModel) {
    suspend fun answer(message: String): String {
        val subAgents = ToolRegistry { tool(billing) }
        return AIAgent(executor, model, toolRegistry = subAgents, systemPrompt = "You answer customers.").run(message)
    }

    @Serializable class Task(val task: String)

    private val billing = object : SimpleTool<Task>(typeToken<Task>(), BILLING.agentName, BILLING.description) {
        override suspend fun execute(args: Task) = BILLING.delegate(args.task) { prompt -> child().run(prompt) }
    }

    private fun child() = AIAgent(executor, model, toolRegistry = childTools, systemPrompt = BILLING.systemPrompt())

    @Serializable class Path(val path: String)

    private val readFile = object : SimpleTool<Path>(typeToken<Path>(), "read_file", "Reads a file of your skills.") {
        override suspend fun execute(args: Path) = BILLING.readFile(args.path)
    }

    private val childTools = ToolRegistry { tool(readFile) }
}
