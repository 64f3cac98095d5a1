name: skillgen
description: Checks that sub-agent handoff files are in step with their tiles.
branding:
  icon: share-2
  color: blue
inputs:
  args:
    description: The command and its flags, split at spaces.
    default: check
  working-directory:
    description: A folder within the project.
    default: .
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Run skillgen
      shell: bash
      env:
        SKILLGEN_ARGS: ${{ inputs.args }}
        SKILLGEN_DIR: ${{ inputs.working-directory }}
      run: |
        GOBIN="$RUNNER_TEMP/skillgen" go install -C "$GITHUB_ACTION_PATH" ./cmd/skillgen
        echo "$RUNNER_TEMP/skillgen" >> "$GITHUB_PATH"
        read -ra args <<< "${SKILLGEN_ARGS//$'\n'/ }"
        "$RUNNER_TEMP/skillgen/skillgen" -C "$SKILLGEN_DIR" --format github "${args[@]}"
