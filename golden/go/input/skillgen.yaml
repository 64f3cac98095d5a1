agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
  agents:
    description: Has a name that Go code uses already.
    rules: [privacy]
    echo: off
targets:
  go: {package: agents, out: agents/agents_gen.go}
