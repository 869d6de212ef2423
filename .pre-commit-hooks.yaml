- id: gdgate
  name: gdgate
  description: Gate the staged Godot project, with a gdgate built from this repository.
  language: golang
  entry: gdgate run --staged
  pass_filenames: false
  always_run: true

- id: gdgate-system
  name: gdgate
  description: Gate the staged Godot project, with the gdgate on PATH.
  language: system
  entry: gdgate run --staged
  pass_filenames: false
  always_run: true
