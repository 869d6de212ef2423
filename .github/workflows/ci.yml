name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because the tests run on Debian's builds of Godot 4 and 3.
    container:
      image: golang:1.26-trixie
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache@v5
        with:
          key: tools-${{ hashFiles('scripts/get-godot', 'scripts/lib.sh', 'scripts/lint', 'go.sum') }}
          path: |
            ~/.cache
            /go/pkg/mod
      - run: .ci/run
