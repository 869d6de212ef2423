version: 2
project_name: gdgate

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "gdgate_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, docs]

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Version }}-dev.{{ .ShortCommit }}"

changelog:
  disable: true

# The archives are only built here. Publishing them is a separate step.
release:
  disable: true
