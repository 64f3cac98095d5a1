package desk

import ai.koog.prompt.executor.clients.openai.OpenAIModels
import triage.triage

private const val MESSAGE = "I paid 40 euros twice."
private val model = OpenAIModels.Chat.GPT4o

/** Runs real Koog agents on three scripts. Pass a real executor in place of a script to use a model. */
suspend fun main() {
    println("A typed answer")
    val sorter = ScriptedExecutor(
        say { receipts -> """{"topic": "refund", "urgent": true, "skills_echo": ["${receipts.single()}"]}""" },
    )
    val ticket = triage(sorter, model, MESSAGE)
    println("  topic: ${ticket.topic}, urgent: ${ticket.urgent}")

    println("A sub-agent with a right echo")
    val careful = ScriptedExecutor(
        call("billing", """{"task": "$MESSAGE"}"""),
        call("read_file", """{"path": "docs/limits.md"}"""),
        call("read_file", """{"path": "limits.md"}"""),
        say { receipts -> "SKILLS_ECHO: ${receipts.joinToString()}\n\nRefund 40 euros." },
        say { "You will get 40 euros back." },
    )
    println("  answer: " + Desk(careful, model).answer(MESSAGE))

    println("A sub-agent with a wrong echo, twice")
    val careless = ScriptedExecutor(
        call("billing", """{"task": "$MESSAGE"}"""),
        say { "No idea." },
        say { receipts -> "SKILLS_ECHO: ${receipts.first()}\n\nStill no idea." },
        say { "A colleague will write to you." },
    )
    println("  answer: " + Desk(careless, model).answer(MESSAGE))
}
