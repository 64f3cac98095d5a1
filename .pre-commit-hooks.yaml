# Tiles are often not tracked, so both hooks run whatever is staged.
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
