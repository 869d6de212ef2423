# Copy to .github/workflows/gdgate.yml. Replace OWNER/gdgate@REF with the place where you keep gdgate.
name: gdgate

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
          submodules: recursive
      # The action keeps the engine, .godot and .gdgate between runs.
      - uses: OWNER/gdgate@REF
        id: gdgate
        with:
          godot-version: "4.6.3"
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ steps.gdgate.outputs.json }}
          overwrite: true

  # Make this job the required check.
  gate:
    needs: shard
    # Without this a failed shard skips the job, and GitHub counts a skipped check as passed.
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
          submodules: recursive
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      - uses: OWNER/gdgate@REF
        with:
          merge: ${{ runner.temp }}/shards

  # Needs export_presets.cfg in the repository, and no export templates.
  export:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
          submodules: recursive
      - uses: OWNER/gdgate@REF
        with:
          godot-version: "4.6.3"
          export: true
