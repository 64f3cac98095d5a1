agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
    codex: {model_verbosity: low, features: {shell_tool: false}}
targets:
  codex:
