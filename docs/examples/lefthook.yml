# Copy to lefthook.yml, then run: lefthook install
pre-commit:
  commands:
    gdgate:
      run: gdgate run --staged
