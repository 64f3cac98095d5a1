//go:build conformance

package conformance

import (
	"fmt"
	"strings"

	"github.com/skillgen/skillgen/internal/testkit"
)

// auditCase is one agent, and the code that audit must give for it on each
// platform: "" for a near miss. Whether the agent runs and what it gets is for
// the real client to say.
//
// In its files % stands for the case's name, which is the agent's too. The
// prompt is PROMPT and the skill's text is SKILL; a value "-> PATH" is a link.
type auditCase struct {
	claude, copilot string
	files           testkit.Tree
}

const (
	agentFile   = ".claude/agents/%.md"
	copilotFile = ".github/agents/%.agent.md"
	skillFile   = ".claude/skills/%/SKILL.md"
	notRun      = "not run" // The case is not for that client.
)

func agentText(fields string) string {
	return "---\nname: %\ndescription: D\n" + fields + "\n---\nPROMPT\n"
}

func skillText(fields, body string) string {
	return "---\nname: %\ndescription: D\n" + fields + "\n---\n" + body + "\n"
}

var (
	listsItsSkill = agentText("skills: [%]")
	plainSkill    = skillText("", "SKILL")
)

func withAgent(text string) testkit.Tree { return testkit.Tree{agentFile: text, skillFile: plainSkill} }

func withFields(fields string) testkit.Tree { return withAgent(agentText(fields)) }

func withDescription(value string) testkit.Tree {
	return withAgent("---\nname: %\ndescription: " + value + "\nskills: [%]\n---\nPROMPT\n")
}

func withSkill(fields, body string) testkit.Tree {
	return withSkillAt(skillFile, skillText(fields, body))
}

func withSkillAt(path, text string) testkit.Tree {
	return testkit.Tree{agentFile: listsItsSkill, path: text}
}

func withPrompt(fields, prompt string) testkit.Tree {
	tree := withAgent(strings.Replace(agentText(fields), "PROMPT", "PROMPT\n\n"+prompt, 1))
	tree["docs/%.md"] = "UNSENT\n"
	return tree
}

// withMore adds a skill that the agent does not list.
func withMore(tree testkit.Tree) testkit.Tree {
	tree[".claude/skills/%-more/SKILL.md"] = "---\nname: %-more\ndescription: D\n---\nUNSENT\n"
	return tree
}

func withScript(tools string) testkit.Tree {
	return testkit.Tree{
		agentFile: agentText("skills: [%]\ntools: " + tools),
		skillFile: skillText("", "SKILL\nRun `scripts/lint.sh`."), ".claude/skills/%/scripts/lint.sh": "true\n",
	}
}

// withSkills lists n skills, the last of which is the case's own.
func withSkills(n int) testkit.Tree {
	tree, names := withFields(""), ""
	for i := range n - 1 {
		tree[fmt.Sprintf(".claude/skills/%%-%d/SKILL.md", i)] = fmt.Sprintf("---\ndescription: D\n---\nOther %d.\n", i)
		names += fmt.Sprintf("%%-%d, ", i)
	}
	tree[agentFile] = agentText("skills: [" + names + "%]")
	return tree
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

const (
	codeDropped = "dropped"
	codeMissing = "skill-missing"
	codeInvalid = "skill-invalid"
	codeHidden  = "skill-hidden"
	codeUnread  = "skill-unread"
	codeClash   = "name-clash"
	codeLimit   = "ignored-limit"
	goodHook    = "hooks: {PreToolUse: [{matcher: Bash, hooks: [{type: command, command: 'true'}]}]}"
)

// A code is given without its platform's name.
var auditCases = map[string]auditCase{
	"plain":             {"", "", withAgent(listsItsSkill)},
	"crlf-bom":          {"", "", withAgent("\uFEFF" + strings.ReplaceAll(listsItsSkill, "\n", "\r\n"))},
	"in-subfolder":      {"", "", testkit.Tree{".claude/agents/a/%-file.md": listsItsSkill, skillFile: plainSkill}},
	"in-hidden-folder":  {"", codeDropped, testkit.Tree{".claude/agents/.old/%.md": listsItsSkill, skillFile: plainSkill}},
	"upper-ending":      {codeDropped, codeDropped, testkit.Tree{".claude/agents/%.MD": listsItsSkill, skillFile: plainSkill}},
	"blank-first":       {codeDropped, codeDropped, withAgent("\n" + listsItsSkill)},
	"never-closed":      {codeDropped, codeDropped, withAgent("---\nname: %\ndescription: D\nPROMPT\n")},
	"utf-sixteen":       {codeDropped, codeDropped, withAgent(utf16("---\ndescription: D\n---\nHello.\n"))},
	"latin-one":         {"", codeDropped, withDescription("caf\xe9")},
	"html-comment":      {codeDropped, codeDropped, withFields("<!-- mine -->")},
	"yaml-comment":      {"", "", withFields("# mine")},
	"no-description":    {codeDropped, codeDropped, withAgent("---\nname: %\n---\nPROMPT\n")},
	"no-name":           {codeDropped, "", withAgent("---\ndescription: D\n---\nPROMPT\n")},
	"like-a-command":    {codeDropped, codeLimit, withAgent("---\ndescription: D\nallowed-tools: [Read]\n---\nPROMPT\n")},
	"tools-retired":     {codeDropped, "", withFields("tools: [View, Replace, MCP]")},
	"colon":             {"", codeDropped, withDescription("Use when: needed")},
	"bracket":           {"", codeDropped, withDescription("[new] Builds")},
	"inner-quotes":      {codeDropped, codeDropped, withDescription(`"Builds "it" now"`)},
	"examples":          {codeDropped, codeDropped, withDescription("See:\n<example>\nuser: \"hi\"\n</example>")},
	"unindented":        {codeDropped, "", withDescription("\"One\ntwo\"")},
	"folded":            {"", "", withDescription(">\n  One: two")},
	"dashes":            {codeUnread, "", withDescription("a --- b")},
	"dashes-quoted":     {codeDropped, "", withDescription(`"a --- b"`)},
	"dashes-cut-tools":  {"front-matter", "", withFields("# --- tools ---\ntools: Read")},
	"twice":             {"", codeDropped, withFields("skills: [other]\nskills: [%]")},
	"tabs":              {"", codeDropped, withFields("skills:\n\t- %")},
	"comma-string":      {"", codeDropped, withFields("skills: %, plain")},
	"comma-item":        {"", codeMissing, withFields("skills: ['%, plain']")},
	"skill-map":         {codeUnread, codeDropped, withFields("skills:\n  - name: %")},
	"hooks-list":        {codeDropped, codeDropped, withFields("hooks: []")},
	"hooks-guard":       {codeDropped, "", withFields("hooks: {PreToolUse: [{matcher: Bash, command: x}]}")},
	"hooks-other":       {"", codeDropped, withFields("hooks: {Stop: x}")},
	"hooks-astray":      {codeDropped, notRun, withFields(strings.Replace(goodHook, "hooks", "hook", 1))},
	"hooks-good":        {"", "", withFields(goodHook)},
	"servers-list":      {notRun, codeDropped, withFields("mcp-servers: []")},
	"servers-named":     {notRun, codeDropped, withFields("mcp-servers:\n  - db")},
	"inner-colon":       {codeDropped, codeDropped, withFields("handoffs:\n  - label: Next\n    agent: SE: Architect")},
	"switch-text":       {"", codeDropped, withFields(`user-invocable: "no"`)},
	"model-empty":       {"", codeDropped, withFields("model:")},
	"tools-unknown":     {codeDropped, "", withFields("tools: [read, grep]")},
	"tools-one-known":   {"tool-name", "", withFields("tools: [read, Grep]")},
	"tools-of-another":  {"tool-name", "", withFields("tools: [read_file, Grep]")},
	"tools-long":        {codeDropped, "", withFields("tools: [read_file, grep_search]")},
	"tools-of-a-server": {"", "", withFields("tools: [Grep, mcp__db__query, NewTool]")},
	"tools-none":        {"", "", withFields("tools: []")},
	"tools-all-words":   {codeDropped, "", withFields("tools: All tools")},
	"tools-none-word":   {codeDropped, "", withFields("tools: None")},
	"tools-todo":        {codeDropped, "", withFields("tools: TodoWrite")},
	"tools-rare":        {"", "", withFields("tools: CronList")},
	"tools-denied":      {codeDropped, "", withFields("tools: WebSearch")},
	"tools-foreign":     {codeLimit, codeLimit, withFields("allowed-tools: Read")},
	"tools-capital":     {codeLimit, codeLimit, withFields("Tools: Read")},
	"denial-lower":      {codeLimit, codeLimit, withFields("disallowedTools: [bash]")},
	"denial":            {"", codeLimit, withFields("disallowedTools: [Bash]")},
	"denial-idle":       {"", "", withFields("tools: [Read]\ndisallowedTools: [Bash]")},
	"stray-hooks":       {codeDropped, "", withFields("see: {hooks: [x]}")},
	"stray-hook-names":  {codeDropped, "", withFields("related:\n  hooks: [x]")},
	"stray-no-hooks":    {"", "", withFields("see: {hooks: []}\nmetadata: {hooks: [x]}")},
	"denied":            {codeDropped, "", withAgent(listsItsSkill)},
	"denied-not":        {"", "", withAgent(listsItsSkill)},
	"unstartable":       {notRun, codeDropped, testkit.Tree{copilotFile: agentText("user-invocable: false\ndisable-model-invocation: true")}},
	"only-for-agents":   {notRun, "", testkit.Tree{copilotFile: agentText("user-invocable: false")}},
	"instructions-text": {"", codeDropped, withFields(`include-custom-instructions: "true"`)},
	"title-first":       {codeDropped, codeDropped, withAgent("# Title\n\n" + listsItsSkill)},
	"fenced":            {codeDropped, codeDropped, withAgent("```chatagent\n" + listsItsSkill + "```\n")},
	"closed-by-a-gap":   {codeDropped, codeDropped, withAgent("---\nname: %\ndescription: D\n\nPROMPT\n")},
	"same-twice":        {"", codeDropped, withFields("skills: [%]\nskills: [%]")},
	"singular-key":      {codeUnread, codeMissing, withFields("skill: [%]")},
	"large-agent":       {codeDropped, codeDropped, withAgent(listsItsSkill + strings.Repeat("x\n", 1<<19))},

	"clash-first": {codeClash, "", testkit.Tree{agentFile: agentText(""), ".claude/agents/z/%.md": "---\nname: %\ndescription: D\n---\nOther.\n"}},
	"clash-last":  {"", codeClash, testkit.Tree{agentFile: agentText(""), ".claude/agents/a/%.md": "---\nname: %\ndescription: D\n---\nOther.\n"}},
	"clash-stem":  {"", codeClash, testkit.Tree{agentFile: agentText(""), ".github/agents/%.agent.md": "---\nname: other-%\ndescription: D\n---\nOther.\n"}},
	"research":    {"", codeClash, testkit.Tree{agentFile: agentText("")}},

	"absent":         {codeMissing, codeMissing, testkit.Tree{agentFile: listsItsSkill}},
	"nested":         {"skill-nested", "", withSkillAt(".claude/skills/group/%/SKILL.md", plainSkill)},
	"lower-case":     {codeMissing, codeMissing, withSkillAt(".claude/skills/%/skill.md", plainSkill)},
	"nested-by-path": {"skill-nested", codeMissing, testkit.Tree{agentFile: agentText("skills: [group/%]"), ".claude/skills/group/%/SKILL.md": plainSkill}},
	"respelt":        {codeMissing, codeMissing, withFields("skills: [Respelt]")},
	"command-paths":  {"", "", withSkillAt(".claude/commands/%.md", "---\ndescription: D\npaths: db/**\n---\nSKILL\n")},
	"flat-file":      {codeMissing, codeMissing, withSkillAt(".claude/skills/%.md", plainSkill)},
	"elsewhere":      {codeMissing, "", withSkillAt(".agents/skills/%/SKILL.md", plainSkill)},
	"dangling":       {codeMissing, codeMissing, withSkillAt(".claude/skills/%", "-> ../../gone")},
	"linked":         {"", "", testkit.Tree{agentFile: listsItsSkill, ".claude/skills/%": "-> ../../store/%", "store/%/SKILL.md": plainSkill}},
	"command":        {"", "", withSkillAt(".claude/commands/%.md", "---\ndescription: D\n---\nSKILL\n")},
	"command-nested": {"", codeMissing, withSkillAt(".claude/commands/group/%.md", "---\ndescription: D\n---\nSKILL\n")},
	"by-name":        {"", "", withSkillAt(".claude/skills/%-folder/SKILL.md", plainSkill)},
	"by-folder":      {"", codeMissing, withSkillAt(skillFile, "---\nname: other-%\ndescription: D\n---\nSKILL\n")},
	"simplify":       {codeMissing, "", withSkillAt(".claude/skills/%-folder/SKILL.md", plainSkill)},
	"loop":           {"", "", withAgent(listsItsSkill)},
	"bare-skill":     {"", codeInvalid, withSkillAt(skillFile, "# Title\n\nSKILL\n")},
	"skill-colon":    {"", codeInvalid, withSkill("when: a: b", "SKILL")},
	"skill-hint":     {"", codeInvalid, withSkill("argument-hint: [file]", "SKILL")},
	"skill-utf":      {codeUnread, codeInvalid, withSkillAt(skillFile, utf16("---\ndescription: D\n---\nHello.\n"))},
	"skill-long":     {"", codeInvalid, withSkillAt(skillFile, "---\ndescription: "+strings.Repeat("é", 1025)+"\n---\nSKILL\n")},
	"skill-longest":  {"", "", withSkillAt(skillFile, "---\ndescription: "+strings.Repeat("é", 1024)+"\n---\nSKILL\n")},
	"hidden":         {codeHidden, "", withSkill("disable-model-invocation: true", "SKILL")},
	"hidden-word":    {codeHidden, codeInvalid, withSkill("disable-model-invocation: yes", "SKILL")},
	"turned-off":     {codeHidden, "", withAgent(listsItsSkill)},
	"not-hidden":     {"", "", withSkill("disable-model-invocation: false\nuser-invocable: false", "SKILL")},
	"paths":          {"skill-paths", "", withSkill(`paths: ["db/**"]`, "SKILL")},
	"paths-all":      {"", "", withSkill(`paths: "**"`, "SKILL")},
	"large-skill":    {"skill-size", codeInvalid, withSkill("", "SKILL"+strings.Repeat("\nx", 1<<19))},
	"largest-skill":  {"", "size", withSkill("", "SKILL"+strings.Repeat("\nx", 499_000))},
	"count-over":     {"skill-count", "", withSkills(33)},
	"count-full":     {"", "", withSkills(32)},

	"arguments":      {"skill-altered", "", withSkill("", "SKILL takes $ARGUMENTS now")},
	"named-argument": {"skill-altered", notRun, withSkill("arguments: [file]", "SKILL takes $file now")},
	"dollars":        {"", notRun, withSkill("", `SKILL $ARGUMENTS[0] $1 \\$1 \$file $file`)},
	"escaped":        {"skill-altered", notRun, withSkill("", `SKILL costs \$1.00`)},
	"escaped-word":   {"skill-altered", notRun, withSkill("", `SKILL has \$ARGUMENTS`)},
	"runs":           {"skill-command", "", withSkill("", "SKILL has !`echo hello`")},
	"runs-fence":     {"skill-command", notRun, withSkill("", "SKILL\n```!\necho hello\n```")},
	"runs-not":       {"", notRun, withSkill("", "SKILL has `!` and x!`echo hello` and `a !` or `b`")},
	"fork":           {"fork", "", withSkill("context: fork", "SKILL")},
	"asks":           {"ask-user", notRun, withFields("tools: [Read, AskUserQuestion]")},
	"asks-not":       {"", notRun, withSkill("", "SKILL. Never use AskUserQuestion.")},

	"file-line":    {"reference", "reference", withPrompt("", "#file:../../docs/%.md")},
	"at-line":      {"reference", "reference", withPrompt("", "@docs/%.md")},
	"link":         {"reference", "reference", withPrompt("tools: [Edit]", "Follow [this](../../docs/%.md).")},
	"link-to-read": {"", "", withPrompt("tools: [Read]", "Follow [this](../../docs/%.md), not `#file:x.md`.")},
	"cannot-call":  {"unlisted-skill", "unlisted-skill", withPrompt("tools: [Read]", "Use the `%` skill.")},
	"can-call":     {"", "", withPrompt("tools: [Read, Skill]", "Use the `%` skill.")},
	"any-language": {"unlisted-skill", "unlisted-skill", withMore(withPrompt("tools: [Read]", "Beachte immer %-more."))},
	"only-a-path":  {"", "", withMore(withPrompt("tools: [Read]", "Siehe docs/%-more.txt."))},
	"needs-another": {"unlisted-skill", "unlisted-skill", withMore(testkit.Tree{
		agentFile: agentText("tools: [Read]\nskills: [%]"), skillFile: skillText("", "SKILL\nNutze %-more."),
	})},
	"forbids-asking": {"", notRun, withPrompt("", "You MUST NOT invoke AskUserQuestion.")},
	"no-shell":       {"missing-tool", "missing-tool", withScript("[Read]")},
	"has-shell":      {"", "", withScript("[Bash]")},
}

func inPlugin(agent, skill string) testkit.Tree {
	return testkit.Tree{"kit/agents/%.md": agent, "kit/skills/%/SKILL.md": skill}
}

// pluginCases are loaded as the plugin "kit".
var pluginCases = map[string]auditCase{
	"own":         {"", "", inPlugin(listsItsSkill, skillText("paths: db/**", "SKILL"))},
	"qualified":   {"", codeMissing, inPlugin(agentText("skills: [kit:%]"), plainSkill)},
	"forgiven":    {"", codeDropped, inPlugin("---\nname: %\nhooks: []\n---\nPROMPT\n", plainSkill)},
	"unparsed":    {codeUnread, codeDropped, inPlugin(agentText("x: \"a\" b\nskills: [%]"), plainSkill)},
	"withdrawn":   {codeHidden, "", inPlugin(listsItsSkill, skillText("disable-model-invocation: true", "SKILL"))},
	"undescribed": {codeHidden, codeInvalid, inPlugin(listsItsSkill, "# Title\n\nSKILL\n")},
	"lacking":     {codeMissing, codeMissing, testkit.Tree{"kit/agents/%.md": listsItsSkill}},
	"code-review": {"skill-clash", "", inPlugin(listsItsSkill, plainSkill)},
	"review":      {"", notRun, testkit.Tree{"kit/agents/%.md": agentText("skills: [simplify]")}},
	"deep":        {notRun, codeDropped, testkit.Tree{"kit/agents/team/%.md": agentText("")}},
}
