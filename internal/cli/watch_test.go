package cli

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

// firstRound ends a watch once it waits for a save.
type firstRound struct {
	bytes.Buffer
	end func()
}

func (r *firstRound) Write(data []byte) (int, error) {
	if bytes.Contains(data, []byte("watching")) {
		r.end()
	}
	return r.Buffer.Write(data)
}

func TestWatchTakesTheFlagsOfARun(t *testing.T) {
	dir := t.TempDir()
	env.Write(t, filepath.Join(dir, "gdgate.toml"), "[[suite]]\nname = 'a'\ncommand = 'sh a.sh'\n[[suite]]\nname = 'b'\ncommand = 'sh a.sh'\n")
	env.Write(t, filepath.Join(dir, "a.sh"), `if [ "$GDGATE_SEED" = 8 ]; then echo "A TEST: FAIL"; else echo "A TEST: PASS"; fi`)
	ctx, end := context.WithCancel(t.Context())
	defer end()
	output := &firstRound{end: end}
	Main(ctx, Program{Args: append(strings.Fields("watch -j1 --fail-fast --repeat 2 --seed 7 -C"), dir), Stdout: output})
	for _, want := range []string{"--seed=8", "1 of 2 suites failed", "1 suite not run"} {
		if !strings.Contains(strings.ReplaceAll(output.String(), "--seed 8", "--seed=8"), want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}
