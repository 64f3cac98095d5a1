agents:
  linted:
    description: Trips the lints.
    tiles: [lints]
    tools: [read]
    claude: {modle: sonnet}
targets:
  claude: {inline: true}
  copilot: {instructions: false}
  codex:
