package suites

import (
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
)

func (r reader) readCover(table *tomlfile.Table) {
	r.plan.Cover = plan.Cover{Include: r.globs(table, "include"), Exclude: r.globs(table, "exclude"), Min: table.Percentage("min")}
	r.checkInclude(table, r.plan.Cover.Include)
}
