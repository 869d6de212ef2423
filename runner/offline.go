package runner

import "gdgate/internal/report"

// noteOwnServers names a likely cause of a confined suite's failure on a system that gives it no network of its own.
func (r *run) noteOwnServers() {
	for i, entry := range r.report.Suites {
		suite := r.Plan.Chosen[i]
		if entry.Result != report.Fail || !suite.Traits().Confined {
			continue
		}
		if why := r.WhyOwnServerFails(suite); why != "" {
			r.note("%s", why)
			return
		}
	}
}
