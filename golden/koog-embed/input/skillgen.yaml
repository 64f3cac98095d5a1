agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
targets:
  koog: {embed: true, out: SkillHandoff.kt}
