package triage

import ai.koog.agents.core.agent.AIAgent
import ai.koog.agents.core.agent.functionalStrategy
import ai.koog.prompt.executor.model.PromptExecutor
import ai.koog.prompt.llm.LLModel
import kotlinx.serialization.SerialName
import kotlinx.serialization.Serializable
import triage.SubAgent.TRIAGE

@Serializable
data class Ticket(
    val topic: String,
    val urgent: Boolean,
    @SerialName("skills_echo") val receipts: List<String>,
)

/** Turns a customer's message into a typed answer, and throws if its receipts are wrong. */
suspend fun triage(executor: PromptExecutor, model: LLModel, message: String): Ticket {
    val strategy = functionalStrategy<String, Ticket> { requestLLMStructured<Ticket>(it).getOrThrow().data }
    val ticket = AIAgent(executor, model, strategy, systemPrompt = TRIAGE.systemPrompt()).run(message)
    TRIAGE.verifyHandoff(ticket.receipts)
    return ticket
}
