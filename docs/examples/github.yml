# Copy to .github/workflows/gdgate.yml. Replace OWNER/gdgate@REF with the place where you keep gdgate.
name: gdgate

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          lfs: true
          submodules: recursive
      # The action keeps the engine, .godot and .gdgate between runs.
      - uses: OWNER/gdgate@REF
        with:
          godot-version: "4.6.3"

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
