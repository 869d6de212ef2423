# Copy to .gitlab-ci.yml. Replace the address with the place where you keep gdgate.
variables:
  GDGATE_REPOSITORY: https://example.invalid/OWNER/gdgate.git
  GODOT_VERSION: "4.6.3"
  GIT_SUBMODULE_STRATEGY: recursive
  # GitLab caches only what lies in the project's folder. Godot and gdgate both skip dot folders.
  XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache

default:
  image: golang:1.26
  before_script:
    - clone=$(mktemp -d)
    - git clone --quiet --depth 1 "$GDGATE_REPOSITORY" "$clone"
    - go install -C "$clone" -trimpath .

shard:
  parallel: 3
  cache:
    key: gdgate-$GODOT_VERSION-$CI_NODE_INDEX
    paths: [.cache, .godot, .gdgate]
    when: always # a red run keeps the engine and the import too
  script:
    - GODOT=$(gdgate engine install "$GODOT_VERSION")
    - gdgate run --cached --godot "$GODOT" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --json "shards/$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: [shards]

gate:
  needs: [shard]
  when: always
  script:
    - gdgate merge shards/*.json --junit junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml

# Needs export_presets.cfg in the repository, and no export templates.
export:
  cache:
    key: gdgate-$GODOT_VERSION-export
    paths: [.cache/gdgate/engines, .godot, .gdgate]
    when: always
  script:
    - GODOT=$(gdgate engine install "$GODOT_VERSION")
    - gdgate export --godot "$GODOT" --junit export.xml
  artifacts:
    when: always
    reports:
      junit: export.xml
