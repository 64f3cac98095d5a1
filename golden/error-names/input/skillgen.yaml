agents:
  vision:
    description: Recognises faces.
    tiles: [camra]
    skills: [frame-skip-polcy, frame-skp]
    rules: [acme/lamps/*]
  idle:
    description: Gets nothing.
  small:
    description: Has too small a budget.
    tiles: [camera]
    budget: 10
