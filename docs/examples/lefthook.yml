# Copy to lefthook.yml, then run: lefthook install
assert_lefthook_installed: true # otherwise the commit goes through when lefthook is gone
pre-commit:
  commands:
    gdgate:
      run: gdgate run --staged
