agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
    tools: [read, search]
    gemini: {temperature: 0.2, max_turns: 10}
targets:
  gemini:
