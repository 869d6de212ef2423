package mutate

import (
	"context"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/command/baseline"
)

// breakage ends a script with a syntax error, which whatever loads the script must notice.
const breakage = "\n)\n"

// survey finds which of the scripts a witness loads, by breaking them all at once. Those that its
// errors name are mended, until it passes; if they name none, each half is tried alone.
func (k *worker) survey(ctx context.Context, w *witness, scripts []string) error {
	if len(scripts) == 0 {
		return nil
	}
	broken := map[string]string{}
	for _, name := range scripts {
		broken[name] = k.game.Scripts[name].Source + breakage
	}
	if err := k.plant(broken); err != nil {
		return err
	}
	t, err := k.hear(ctx, w, hurried)
	if err != nil || len(t.objections) == 0 {
		return err
	}
	if _, shown := baseline.LoadFailure(t.objections); !shown {
		w.opaque = true
	}
	rest := slices.DeleteFunc(slices.Clone(scripts), func(name string) bool {
		w.reaches[name] = len(scripts) == 1 || k.isNamed(name, t.objections)
		return w.reaches[name]
	})
	if len(rest) < len(scripts) {
		return k.survey(ctx, w, rest)
	}
	if err := k.survey(ctx, w, scripts[:len(scripts)/2]); err != nil {
		return err
	}
	return k.survey(ctx, w, scripts[len(scripts)/2:])
}

func (k *worker) isNamed(script string, findings []gates.Finding) bool {
	path, class := "res://"+script, k.game.Scripts[script].ClassName
	return slices.ContainsFunc(findings, func(f gates.Finding) bool {
		return f.File == path || strings.Contains(f.Message, path) || class != "" && strings.Contains(f.Message, `class "`+class+`"`)
	})
}
