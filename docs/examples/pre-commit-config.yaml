# Copy to .pre-commit-config.yaml, then run: pre-commit install
# Replace the address with the place where you keep gdgate, and REF with a tag or a commit.
repos:
  - repo: https://example.invalid/OWNER/gdgate.git
    rev: REF
    hooks:
      - id: gdgate
