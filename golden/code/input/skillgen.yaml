agents:
  vision:
    description: Recognises faces.
    prompt: You are the vision agent.
    tiles: [camera]
  researcher:
    description: Reads a skill when it needs one.
    on_demand: [frame-skip]
  plain:
    description: Has no section.
    prompt: Be brief.
targets:
  python: {files: true}
  typescript: {}
