agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
    tools: [read, search]
    claude:
      model: sonnet
      maxTurns: 5
      background: false
      effort: high
      disallowedTools: Bash(rm *), Agent(a, b)
      mcpServers: [docs, {camera: {type: stdio, command: camera-mcp, args: [--fast]}}]
      color: blue
targets:
  claude: {python: agents_gen.py, typescript: agents.gen.ts, hooks: true}
