package desk

import ai.koog.agents.core.tools.ToolDescriptor
import ai.koog.prompt.Prompt
import ai.koog.prompt.dsl.ModerationResult
import ai.koog.prompt.executor.model.PromptExecutor
import ai.koog.prompt.llm.LLModel
import ai.koog.prompt.message.Message
import ai.koog.prompt.message.MessagePart
import ai.koog.prompt.message.ResponseMetaInfo
import ai.koog.prompt.streaming.StreamFrame
import kotlinx.coroutines.flow.Flow

/** One answer of the model, made from the system prompt that it was sent. */
typealias Turn = (systemPrompt: String) -> MessagePart.ResponsePart

fun call(tool: String, arguments: String): Turn = { MessagePart.Tool.Call("call", tool, arguments) }

/** Answers with a text, which may be made from the receipts that arrived. */
fun say(text: (receipts: List<String>) -> String): Turn = { systemPrompt ->
    val receipts = Regex("(?m)^Receipt: (\\S+)$").findAll(systemPrompt).map { it.groupValues[1] }
    MessagePart.Text(text(receipts.toList()))
}

/** Stands in for a model, so that the example needs no key. It prints each tool result that it is sent. */
class ScriptedExecutor(vararg turns: Turn) : PromptExecutor() {
    private val script = ArrayDeque(turns.asList())

    override suspend fun execute(prompt: Prompt, model: LLModel, tools: List<ToolDescriptor>): Message.Assistant {
        for (result in prompt.messages.last().parts.filterIsInstance<MessagePart.Tool.Result>()) {
            val outcome = if (result.isError) "failed" else "returned"
            println("  ${result.tool} $outcome: ${result.output.trim()}")
        }
        val systemPrompt = prompt.messages.filterIsInstance<Message.System>().single().textContent()
        return Message.Assistant(script.removeFirst()(systemPrompt), ResponseMetaInfo.Empty)
    }

    override fun executeStreaming(prompt: Prompt, model: LLModel, tools: List<ToolDescriptor>): Flow<StreamFrame> =
        throw UnsupportedOperationException("these agents do not stream")

    override suspend fun moderate(prompt: Prompt, model: LLModel): ModerationResult =
        throw UnsupportedOperationException("these agents do not moderate")

    override fun close(): Unit = Unit
}
