version: 1

agents:
  billing:
    description: Answers questions about invoices and refunds.
    tiles: [acme/billing]
  triage:
    description: Turns a customer's message into a ticket.
    tiles: [acme/tickets]
    echo: json

targets:
  koog:
    - package: desk
      out: app/src/main/kotlin/desk/SkillHandoff.kt
      agents: [billing]
      tiles: []
      embed: true
      files: true
    - package: triage
      out: triage/src/main/kotlin/triage/SkillHandoff.kt
      agents: [triage]
      tiles: []
      embed: true
