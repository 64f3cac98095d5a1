hook_command: go tool skillgen
always:
  rules: [warm-up]
agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
    tools: [read, search]
    copilot: {model: gpt-4.1}
targets:
  copilot: {hooks: true}
