package controls

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/tree"
)

// triedBuiltIns is all that a proof takes from the built-in controls.
type triedBuiltIns struct {
	report.Proving
	Background executor.Lines
}

// tryOrReuseBuiltIns spares the controls if they have ended as planted with this engine, these settings and these autoloads.
func (p Proof) tryOrReuseBuiltIns(ctx context.Context, planned *plan.Resolved, dir string) triedBuiltIns {
	r := *p.executor
	settings := fmt.Sprintf("%q %q %q %v %t", p.verdicts, planned.Rules.AllowErrors, p.drivers, pictureSize(planned), r.StandInScene)
	work := executor.Work{Settings: settings}
	for _, use := range planned.Frameworks() {
		work.Settings, work.Starts = work.Settings+use.Setup(), append(work.Starts, use.Entry())
	}
	work.Settings += fmt.Sprint(r.NeedMainScene, r.Packs.Template())
	// A filter changes which controls are needed, and must not cost the whole run its own.
	work.Name = fmt.Sprintf("%ssuites\t%x", executor.Controls, tree.SumOf(work.Settings))
	tried, reused := executor.Reuse(r, work, func(r executor.Executor) (triedBuiltIns, bool) {
		p.executor = &r
		attempts := p.tryBuiltIns(ctx, planned, dir)
		tried := triedBuiltIns{summarise(attempts), backgroundOf(attempts)}
		return tried, ctx.Err() == nil && report.AllAsPlanted(tried.Controls)
	})
	for i := range tried.Controls {
		markReused(&tried.Controls[i], reused, r)
	}
	return tried
}

// tryOrReuse is for a control of the project's own.
func (p Proof) tryOrReuse(ctx context.Context, own plan.Control) report.Control {
	if own.Uncached {
		return p.try(ctx, own)
	}
	work := executor.WorkOf(executor.Controls+own.Name, own.Suite)
	work.Settings += fmt.Sprintf("%s %q %v", own.Reason, own.Match, p.executor.Timeout)
	control, reused := executor.Reuse(*p.executor, work, func(r executor.Executor) (report.Control, bool) {
		p.executor = &r
		control := p.try(ctx, own)
		return control, control.AsPlanted && ctx.Err() == nil
	})
	markReused(&control, reused, *p.executor)
	return control
}

// markReused also finds the log again, in a checkout that has moved.
func markReused(control *report.Control, reused bool, r executor.Executor) {
	if control.Reused = reused; reused && control.Log != "" {
		control.Log = r.LogPath(filepath.Join("controls", strings.TrimSuffix(filepath.Base(control.Log), ".log")))
	}
}

// tryOrReuseEscape keeps a run in which nothing else starts from starting this.
func tryOrReuseEscape(ctx context.Context, r executor.Executor) []report.Control {
	// What the system enforces can change only when it starts anew.
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	work := executor.Work{Name: executor.Controls + "confinement", Settings: string(boot)}
	ended, reused := executor.Reuse(r, work, func(r executor.Executor) ([]report.Control, bool) {
		ended := tryEscape(ctx, r)
		return ended, ctx.Err() == nil && (len(ended) == 0 || report.AllAsPlanted(ended))
	})
	for i := range ended {
		markReused(&ended[i], reused, r)
	}
	return ended
}
