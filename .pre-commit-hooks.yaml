# Tiles are often not tracked, so these hooks run whatever is staged.
- id: skillgen-check
  name: skillgen check
  description: Fails if the sub-agent handoff files have drifted.
  language: golang
  entry: skillgen check
  always_run: true
  pass_filenames: false
- id: skillgen
  name: skillgen
  description: Writes the sub-agent handoff files.
  language: golang
  entry: skillgen generate
  always_run: true
  pass_filenames: false
- id: skillgen-audit
  name: skillgen audit
  description: Fails if a sub-agent would not run, or would not get a skill that it lists.
  language: golang
  entry: skillgen audit
  always_run: true
  pass_filenames: false
- id: skillgen-fix
  name: skillgen audit --fix
  description: Repairs the sub-agents and skills that have one right answer, and fails on what is left.
  language: golang
  entry: skillgen audit --fix
  always_run: true
  pass_filenames: false
