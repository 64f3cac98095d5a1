always:
  rules: [odd_text/*]
agents:
  odd:
    description: "Use when: a # b --- c <!-- d --> \"e\" 'f' \\ $g */\nsecond line \u2028 \U0001F916"
    prompt: "---\n\"\"\" $prompt \\ */"
    tiles: [odd_text]
  "no":
    description: "true"
    echo: json
targets:
  claude: {python: agents_gen.py, typescript: agents.gen.ts}
  copilot:
  koog: {embed: true, out: SkillHandoff.kt}
  go: {out: handoff/handoff_gen.go}
  codex:
  opencode:
