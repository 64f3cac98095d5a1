name: skillgen
description: Checks that your AI sub-agents get their rules and skills.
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
    - name: Find the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum ./*.go cmd generators handoff internal templates -type f | sort |
          git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
        echo "bin=$RUNNER_TEMP/skillgen-$digest" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v5
      with:
        path: ${{ steps.build.outputs.bin }}
        key: skillgen-${{ runner.os }}-${{ runner.arch }}-${{ steps.build.outputs.digest }}
    # actions/setup-go would change the job's Go and GOTOOLCHAIN. Any Go from 1.21
    # on fetches the toolchain that skillgen needs, for this one command.
    - name: Build skillgen
      shell: bash
      env:
        SKILLGEN_BIN: ${{ steps.build.outputs.bin }}
      run: |
        if [ ! -d "$SKILLGEN_BIN" ]; then
          go=$(command -v go || find "$RUNNER_TOOL_CACHE/go" -maxdepth 4 -path '*/bin/*' \( -name go -o -name go.exe \) | sort | tail -n 1) || true
          if [ -z "$go" ]; then
            echo "::error title=skillgen::the runner has no Go; add actions/setup-go before this step"
            exit 2
          fi
          GOTOOLCHAIN=auto GOFLAGS=-buildvcs=false GOWORK=off GOOS='' GOARCH='' CGO_ENABLED=0 GOBIN="$SKILLGEN_BIN" \
            "$go" install -C "$GITHUB_ACTION_PATH" ./cmd/skillgen
        fi
        echo "$SKILLGEN_BIN" >> "$GITHUB_PATH"
    - name: Run skillgen
      shell: bash
      env:
        SKILLGEN_BIN: ${{ steps.build.outputs.bin }}
        SKILLGEN_ARGS: ${{ inputs.args }}
        SKILLGEN_DIR: ${{ inputs.working-directory }}
      run: |
        read -ra args <<< "${SKILLGEN_ARGS//$'\n'/ }"
        "$SKILLGEN_BIN/skillgen" -C "$SKILLGEN_DIR" --format github "${args[@]}"
