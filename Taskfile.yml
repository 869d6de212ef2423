version: "3"

tasks:
  demo:
    desc: Run the example project, green and then with a planted fault
    cmd: scripts/demo {{.CLI_ARGS}}
  test:
    desc: Run the tests on the real engines
    cmd: scripts/test {{.CLI_ARGS}}
  test-quick:
    desc: Run the tests that need no engine
    cmd: go test -short ./... {{.CLI_ARGS}}
  test-windows:
    desc: Run the quick tests as Windows programs, under Wine
    cmd: scripts/test-windows {{.CLI_ARGS}}
  test-frameworks:
    desc: Run the tests on your copies of GUT and gdUnit4
    cmd: scripts/test-frameworks {{.CLI_ARGS}}
  lint:
    desc: Check formatting and style
    cmd: scripts/lint {{.CLI_ARGS}}
  build:
    desc: Build ./gdgate
    cmd: scripts/build {{.CLI_ARGS}}
  bench:
    desc: Run the benchmarks
    cmd: scripts/bench {{.CLI_ARGS}}
  soak:
    desc: Run the long repetition and load tests
    cmd: scripts/soak {{.CLI_ARGS}}
  fuzz:
    desc: Fuzz each parser
    cmd: scripts/fuzz {{.CLI_ARGS}}
  release:
    desc: Build the release archives into dist/
    cmd: scripts/release {{.CLI_ARGS}}
