version: 1
always:
  rules: [privacy]
agents:
  vision:
    description: Recognises faces.
    tiles: [camera]
  lighting:
    description: Drives the lamps.
    prompt_file: prompts/lighting.md
    skills: [fade]
    exclude: {rules: [privacy]}
    targets: [claude, koog, go]
targets: [claude, copilot, koog, go, codex, gemini, opencode]
