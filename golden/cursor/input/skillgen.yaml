agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
    tools: [read, search]
    cursor: {model: fast}
targets:
  cursor:
