package runner

import (
	"cmp"
	"context"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
)

// Due says of each suite that a cached run would not reuse why it would run. It imports the project as a run would,
// since suites read what the import makes of an asset. began is told if that starts, and note what there is to say.
func Due(ctx context.Context, p *plan.Resolved, began, note func(string)) (due map[string]string, err error) {
	p = p.Narrow(p.Chosen)
	p.Request.Cached = true
	r := &run{report: &report.Run{}, observer: progressOnly{began: began, note: note}}
	r.Session, err = session.Open(ctx, p, note)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	fit, err := r.importIfNeeded(ctx)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if fit {
		r.openCache(ctx)
		return r.recallSuites(), nil
	}
	why := r.report.Findings[0].Message
	if r.report.Import != nil {
		why = "the import failed: " + why
	}
	due = map[string]string{}
	for _, suite := range p.Chosen {
		due[suite.Name] = why
	}
	return due, nil
}

type progressOnly struct {
	unobserved
	began, note func(string)
}

func (o progressOnly) Began(name string) { o.began(name) }
func (o progressOnly) Note(text string)  { o.note(text) }
