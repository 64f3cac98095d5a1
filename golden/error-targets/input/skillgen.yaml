agents:
  a-1:
    description: Sets ${mode}.
    tiles: [camera]
    claude: {hooks: [], maxTurns: many, tools: [Read, AskUserQuestion]}
    gemini: {mcpServers: {}}
    opencode: {color: red}
    koog: {model: x}
  a1: {description: Has the same Go name., tiles: [camera]}
  research: {description: Is built into Copilot., tiles: [camera]}
targets: [claude, copilot, koog, go, gemini, opencode]
