agents:
  vision:
    description: Use when: faces appear
