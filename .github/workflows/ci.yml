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
    # Debian, because the tests run on Debian's builds of Godot 4 and 3, and on its Wine 8.
    container:
      image: golang:1.26-bookworm
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/cache@v5
        with:
          key: tools-${{ hashFiles('scripts/get-*', 'scripts/lib.sh', 'scripts/lint', 'go.sum') }}
          path: |
            ~/.cache
            /go/pkg/mod
      - run: .ci/run

  real-engine:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash # on Windows this is Git's, whose sh the tests need
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Get Godot
        run: |
          godot=$(go run . engine install 4.6.3)
          echo "GODOT=$godot" >>"$GITHUB_ENV"
      - run: go run . demo
      - run: go run . -C fixtures/lab --skip-tag slow --skip-tag display
      - run: go test -run TestPortable ./internal/test/e2e
      - run: go test -short ./...
