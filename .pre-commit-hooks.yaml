# The stages have their older names, since pre-commit before 3.2, as in Debian 12, refuses the newer ones.
- id: gdgate
  name: gdgate
  description: Gate the staged Godot project, with a gdgate built from this repository.
  language: golang
  entry: gdgate run --staged
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, manual]

- id: gdgate-system
  name: gdgate
  description: Gate the staged Godot project, with the gdgate on PATH.
  language: system
  entry: gdgate run --staged
  pass_filenames: false
  always_run: true
  stages: [commit, merge-commit, manual]
