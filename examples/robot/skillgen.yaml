version: 1

always:
  tiles: [acme/safety]

agents:
  vision:
    description: Finds and recognises faces in camera frames.
    prompt: You are the robot's vision agent. Report who is in view.
    tiles: [acme/vision]
    tools: [read, search]
    budget: 2000
  lighting:
    description: Sets the lamps to suit who is in the room.
    prompt_file: prompts/lighting.md
    tiles: [acme/lighting]
    claude: {model: haiku}

targets:
  claude: {python: python/agents_gen.py, typescript: typescript/agents.gen.ts}
  copilot:
  koog: {package: robot.handoff}
  go:
