package robot

import ai.koog.agents.core.tools.ToolDescriptor
import ai.koog.prompt.Prompt
import ai.koog.prompt.dsl.ModerationResult
import ai.koog.prompt.executor.model.PromptExecutor
import ai.koog.prompt.llm.LLModel
import ai.koog.prompt.message.Message
import ai.koog.prompt.message.ResponseMetaInfo
import ai.koog.prompt.streaming.StreamFrame
import kotlinx.coroutines.flow.Flow

/** Stands in for a model, so that the example needs no key. It echoes the receipts that it is sent. */
class RecordingExecutor : PromptExecutor() {
    var sent: String = ""
        private set

    override suspend fun execute(prompt: Prompt, model: LLModel, tools: List<ToolDescriptor>): Message.Assistant {
        sent = prompt.messages.joinToString("\n") { it.textContent() }
        val receipts = Regex("(?m)^Receipt: (\\S+)$").findAll(sent).joinToString { it.groupValues[1] }
        return Message.Assistant("SKILLS_ECHO: $receipts", ResponseMetaInfo.Empty)
    }

    override fun executeStreaming(prompt: Prompt, model: LLModel, tools: List<ToolDescriptor>): Flow<StreamFrame> =
        throw UnsupportedOperationException("these agents do not stream")

    override suspend fun moderate(prompt: Prompt, model: LLModel): ModerationResult =
        throw UnsupportedOperationException("these agents do not moderate")

    override fun close(): Unit = Unit
}
