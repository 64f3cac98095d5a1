version: 2
source: [.]
agents:
  Vision:
    descripton: Recognises faces.
    prompt: Look.
    prompt_file: missing.md
    tiles: [camera]
    tools: [reed, AskUserQuestion]
    echo: loud
    claude: {skills: [mine]}
targets:
  claud:
  koog: {package: 1st, out: ../Handoff.kt, embed: maybe}
  go: {package: func, out: handoff}
