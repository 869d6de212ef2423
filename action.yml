name: gdgate
description: Run a Godot project's tests behind gates that fail closed, or merge the reports of its shards.

inputs:
  godot-version:
    description: The official build to install, such as 4.6.3. If empty, gdgate uses the engine that it finds.
    default: ""
  mirror:
    description: An address to download the engine from, in place of the official one.
    default: ""
  project:
    description: The folder that holds project.godot.
    default: "."
  shard:
    description: The part of the suites to run, as I/N.
    default: ""
  merge:
    description: A folder of the shards' JSON reports. If set, the action merges them and runs no suite.
    default: ""
  export:
    description: If true, the action exports the game and tests the packs, and runs no suite.
    default: "false"
  args:
    description: Further arguments, separated by white space, such as --strict. With --no-cached, no earlier pass is reused.
    default: ""

outputs:
  json:
    description: The path of the JSON report.
    value: ${{ steps.build.outputs.json }}
  junit:
    description: The path of the JUnit report.
    value: ${{ steps.build.outputs.junit }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build gdgate
      id: build
      shell: bash
      env:
        SHARD: ${{ inputs.shard }}
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -trimpath -o "$RUNNER_TEMP/gdgate/bin/" .
        echo "$RUNNER_TEMP/gdgate/bin" >>"$GITHUB_PATH"
        report="$RUNNER_TEMP/gdgate/report${SHARD:+-${SHARD%%/*}}"
        printf 'json=%s.json\njunit=%s.xml\n' "$report" "$report" >>"$GITHUB_OUTPUT"

    # actions/cache itself saves only after a job that passes, so both caches are restored and saved in steps of their own.
    - id: engine
      if: inputs.godot-version != ''
      uses: actions/cache/restore@v5
      with:
        key: gdgate-engine-${{ runner.os }}-${{ runner.arch }}-${{ inputs.godot-version }}
        path: |
          ~/.cache/gdgate/engines
          ~/Library/Caches/gdgate/engines
          ~/AppData/Local/gdgate/engines

    - name: Install Godot
      if: inputs.godot-version != ''
      shell: bash
      env:
        VERSION: ${{ inputs.godot-version }}
        MIRROR: ${{ inputs.mirror }}
      run: |
        engine=$(gdgate engine install ${MIRROR:+--mirror "$MIRROR"} -- "$VERSION")
        echo "GODOT=$engine" >>"$GITHUB_ENV"

    - if: inputs.godot-version != '' && steps.engine.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.engine.outputs.cache-primary-key }}
        path: |
          ~/.cache/gdgate/engines
          ~/Library/Caches/gdgate/engines
          ~/AppData/Local/gdgate/engines

    - id: state
      if: inputs.merge == ''
      uses: actions/cache/restore@v5
      with:
        # Each shard has a record of its own suites.
        key: gdgate-state-${{ runner.os }}-${{ inputs.godot-version }}-${{ inputs.project }}-${{ inputs.shard }}-${{ inputs.export }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          gdgate-state-${{ runner.os }}-${{ inputs.godot-version }}-${{ inputs.project }}-${{ inputs.shard }}-${{ inputs.export }}-
          gdgate-state-${{ runner.os }}-${{ inputs.godot-version }}-${{ inputs.project }}-
        path: |
          ${{ inputs.project }}/.godot
          ${{ inputs.project }}/.gdgate

    - name: Run gdgate
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        EXPORT: ${{ inputs.export }}
        ARGS: ${{ inputs.args }}
        JSON: ${{ steps.build.outputs.json }}
        JUNIT: ${{ steps.build.outputs.junit }}
      run: |
        command=(run --cached ${SHARD:+--shard "$SHARD"})
        if [[ $EXPORT == true ]]; then command=(export ${SHARD:+--shard "$SHARD"}); fi
        if [[ -n $MERGE ]]; then command=(merge "$MERGE"/*.json); fi
        set -f # a filter such as tests/* is for gdgate to match
        # shellcheck disable=SC2086
        gdgate "${command[@]}" -C "$PROJECT" --json "$JSON" --junit "$JUNIT" $ARGS

    - if: ${{ !cancelled() && steps.state.outcome == 'success' }}
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.state.outputs.cache-primary-key }}
        path: |
          ${{ inputs.project }}/.godot
          ${{ inputs.project }}/.gdgate
