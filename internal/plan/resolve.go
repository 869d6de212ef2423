package plan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"gdgate/internal/framework"
)

// Resolved is a plan joined with a request.
type Resolved struct {
	// Plan is a copy, with the settings in force: a flag's, or else the configuration's.
	*Plan
	Request Request
	// Selected is what the filters and tags leave, for all shards together.
	Selected []Suite
	// Chosen is what is to run, in the plan's order, and ChosenControls the project's controls that it needs.
	Chosen         []Suite
	ChosenControls []Control
}

// Resolve settles the settings and chooses the suites. It leaves Request.Changed to the run, which has the timings.
func Resolve(p *Plan, request Request) (r *Resolved, err error) {
	if p.FrameworkFault != nil && !p.GameOnly {
		return nil, p.FrameworkFault
	}
	request.From = cmp.Or(request.From, p.Root)
	r = &Resolved{Plan: new(*p), Request: request, Selected: p.Suites}
	r.Timeout, r.Strict = cmp.Or(request.Timeout, p.Timeout), request.Strict || p.Strict
	switch {
	case request.Scope == WholeGate:
		if r.Selected, err = p.Select(request.Selection); err != nil {
			return nil, err
		}
		if err := checkKitCanChoose(r.Selected); err != nil {
			return nil, err
		}
	case request.Scope == CheckOnly && p.Project == nil && len(p.Check.Command) == 0:
		return nil, fmt.Errorf("there is nothing to check: no Godot project in %s; set `project` or [check] command in %s", p.Root, ConfigFile)
	}
	chosen := r.Selected
	if request.Names != nil {
		chosen = Keep(chosen, func(suite Suite) bool { return slices.Contains(request.Names, suite.Name) })
	}
	if request.Shard != nil {
		chosen = request.Shard.Narrow(chosen, request.Timings)
	}
	return r.Narrow(chosen), nil
}

// Narrow returns a copy in which only these suites, and their controls, are to run.
func (r Resolved) Narrow(suites []Suite) *Resolved {
	r.Plan, r.Chosen, r.ChosenControls = new(*r.Plan), suites, r.ControlsFor(suites, r.Request.Selection)
	return &r
}

// ToProve returns the suites and controls whose gates a run must prove.
func (r *Resolved) ToProve() []Suite { return withControls(r.Chosen, r.ChosenControls) }

// Frameworks returns those that the chosen suites and controls can run through.
func (r *Resolved) Frameworks() []*framework.Use {
	var uses []*framework.Use
	for _, suite := range r.ToProve() {
		if file := suite.Framework; file != nil && suite.Missing == "" && !slices.Contains(uses, file.Use) {
			uses = append(uses, file.Use)
		}
	}
	return uses
}

// Fingerprint identifies the selection and the settings in force, and whatever more decides a result.
// It is the same for every shard of a run, and on every machine.
func (r *Resolved) Fingerprint(more ...any) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %t %v %d %q %#v\n", r.Request.Scope, r.Strict, r.Timeout, max(1, r.Request.Repeat), r.Request.SkipTags, more)
	for _, suite := range r.Selected {
		fmt.Fprintf(hash, "%q %q\n", suite.Name, suite.Only)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// NamesOf is never nil, so that no suites narrow a request to none.
func NamesOf(suites []Suite) []string {
	names := make([]string, len(suites))
	for i, suite := range suites {
		names[i] = suite.Name
	}
	return names
}
