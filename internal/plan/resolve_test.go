package plan

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func fourSuites() *Plan {
	return &Plan{Root: "/game", Timeout: time.Minute, Suites: []Suite{
		{Name: "save", UserDir: "slot"}, {Name: "rules", Path: "rules.gd"}, {Name: "load", UserDir: "slot"}, {Name: "soak", Tags: []string{"slow"}},
	}, Controls: []Control{{Suite: Suite{Name: "planted", Path: "rules.gd"}}}}
}

func resolved(t *testing.T, request Request) *Resolved {
	t.Helper()
	r, err := Resolve(fourSuites(), request)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestWhatARequestChooses(t *testing.T) {
	timings := Timings{"soak": time.Hour, "save": time.Second, "rules": time.Second}
	for _, c := range []struct {
		request Request
		want    string
	}{
		{Request{}, "save rules load soak planted"},
		{Request{Selection: Selection{Filters: []string{"load"}}}, "save load"},
		{Request{Selection: Selection{Tags: []string{"slow"}}}, "soak"},
		{Request{Names: []string{"rules"}}, "rules planted"},
		{Request{Names: NamesOf(nil)}, ""},
		{Request{Shard: &Shard{Index: 1, Count: 2}, Timings: timings}, "soak"},
		{Request{Shard: &Shard{Index: 2, Count: 2}, Timings: timings}, "save rules load planted"},
	} {
		if got := strings.Join(NamesOf(resolved(t, c.request).ToProve()), " "); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.request, got, c.want)
		}
	}
}

func TestASelectionOfNothingIsRefused(t *testing.T) {
	for _, selection := range []Selection{{Filters: []string{"load", "laod"}}, {Tags: []string{"fast"}}, {Filters: []string{"soak"}, SkipTags: []string{"slow"}}} {
		if _, err := Resolve(fourSuites(), Request{Selection: selection}); err == nil {
			t.Errorf("%+v is accepted", selection)
		}
	}
}

func TestFlagsOverrideACopyOfTheConfiguration(t *testing.T) {
	p := fourSuites()
	r, err := Resolve(p, Request{Strict: true, Timeout: time.Second})
	if err != nil || !r.Strict || r.Timeout != time.Second || p.Strict || p.Timeout != time.Minute {
		t.Errorf("%v: resolved %+v from %+v", err, r, p)
	}
}

func TestTheFingerprintChangesOnlyWithWhatDecidesAResult(t *testing.T) {
	seen := []string{resolved(t, Request{}).Fingerprint()}
	if resolved(t, Request{Jobs: 7, Timeout: time.Minute, Shard: &Shard{Index: 2, Count: 3}}).Fingerprint() != seen[0] {
		t.Error("shards of one run differ")
	}
	for _, request := range []Request{{Strict: true}, {Timeout: time.Hour}, {Repeat: 2}, {Scope: ControlsOnly}, {Selection: Selection{Filters: []string{"rules"}}}} {
		next := resolved(t, request).Fingerprint()
		if slices.Contains(seen, next) {
			t.Errorf("%+v makes no difference", request)
		}
		seen = append(seen, next)
	}
}
