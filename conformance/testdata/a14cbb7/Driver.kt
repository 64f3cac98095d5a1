// Uses every declaration of the generated Kotlin, once PACKAGE is filled in: `DriverKt TILE`.
// The tile must have rules and skills. It also declares names that users may have chosen in that package.
package PACKAGE

private class Skill

private class Check

private class HandoffCheck

private class HandoffResult

private fun failure(action: () -> Unit): HandoffException =
    runCatching(action).exceptionOrNull() as? HandoffException ?: error("it threw no HandoffException")

public fun main(args: Array<String>) {
    check(SubAgent.entries.isNotEmpty())
    for (agent: SubAgent in SubAgent.values()) {
        check(SubAgent.valueOf(agent.agentName.uppercase().replace('-', '_')) == agent)
        check(agent.description.isNotEmpty())

        val prompt: () -> String = agent::systemPrompt
        val context: String = agent.context()
        check(prompt().endsWith("\n\n" + context))

        val receipts = Regex("(?m)^Receipt: (\\S+)$").findAll(context).joinToString { it.groupValues[1] }
        val verify: (String) -> Unit = agent::verifyHandoff
        verify("SKILLS_ECHO: $receipts")
        val wrong: IllegalStateException = failure { agent.verifyHandoff(reply = "No idea.") }
        check(wrong.message.orEmpty().startsWith("skillgen: handoff failed for agent \"${agent.agentName}\": no echo of receipts"))
    }

    val readers: List<(String) -> String> = listOf(::readSkillRules, ::readSkills)
    for (read in readers) {
        check(read(args[0]).isNotEmpty())
        failure { read("no-such-tile") }
    }
    check(readSkillRules(pluginName = args[0]) != readSkills(pluginName = args[0]))

    val cause = RuntimeException()
    check(HandoffException("ours").cause == null)
    check(HandoffException("ours", null).cause == null)
    check(HandoffException(message = "ours", cause = cause).cause === cause)
    println("ok")
}
