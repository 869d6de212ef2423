version: "2"

run:
  tests: true
  build-tags: [soak, frameworks]
  timeout: 15m

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - misspell
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Names explain themselves here; and a failed Close or print to the terminal leaves nothing to do.
    presets: [comments, std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
