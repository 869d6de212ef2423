package report

import "testing"

func mutation(fates ...Fate) *Mutation {
	m := &Mutation{Planned: len(fates)}
	for _, fate := range fates {
		m.Mutants = append(m.Mutants, Mutant{Fate: fate})
	}
	return m
}

func TestWhenMutationIsGreen(t *testing.T) {
	for name, c := range map[string]struct {
		fates  []Fate
		adjust func(*Mutation)
		want   Result
	}{
		"all noticed":              {[]Fate{Caught, TimedOut, Unviable}, nil, Green},
		"a survivor":               {[]Fate{Caught, Survived}, nil, Red},
		"one unreached":            {[]Fate{Caught, Unreached}, nil, Red},
		"one not judged":           {[]Fate{Caught, Unjudged}, nil, Red},
		"one missing":              {[]Fate{Caught}, func(m *Mutation) { m.Planned = 2 }, Red},
		"the rest in other shards": {[]Fate{Caught}, func(m *Mutation) { m.Planned, m.Shard = 2, "1/2" }, Green},
		"none viable":              {[]Fate{Unviable}, nil, Red},
		"none viable in a change":  {[]Fate{Unviable}, func(m *Mutation) { m.Since = "abc" }, Green},
		"none viable in a shard":   {[]Fate{Unviable}, func(m *Mutation) { m.Shard = "1/2" }, Green},
		"the score is met":         {[]Fate{Caught, Survived}, func(m *Mutation) { m.MinScore = new(50.0) }, Green},
		"the score is missed":      {[]Fate{Caught, Survived}, func(m *Mutation) { m.MinScore = new(51.0) }, Red},
		"the merge judges it":      {[]Fate{Survived}, func(m *Mutation) { m.MinScore, m.Shard = new(51.0), "1/2" }, Green},
	} {
		run := green()
		if run.Scope, run.Mutation = MutateScope, mutation(c.fates...); c.adjust != nil {
			c.adjust(run.Mutation)
		}
		if run.Result() != c.want {
			t.Errorf("%s: %s, want %s", name, run.Result(), c.want)
		}
	}
}

func TestWhenFailsBeforeIsGreen(t *testing.T) {
	with := func(strict bool, second Evidence) *FailsBefore {
		return &FailsBefore{Strict: strict, Suites: []Regression{{Evidence: Fails}, {Evidence: second}}}
	}
	for evidence, want := range map[*FailsBefore]Result{
		with(true, Fails): Green, with(false, FailsToLoad): Green, with(true, FailsToLoad): Red,
		with(false, Passes): Red, with(false, Unsteady): Red, with(false, NoEvidence): Red, {}: Red, nil: Red,
	} {
		run := green()
		if run.Scope, run.FailsBefore = FailsBeforeScope, evidence; run.Result() != want {
			t.Errorf("%+v: %s, want %s", evidence, run.Result(), want)
		}
	}
}

func TestTheseReportsNeverStandForAGate(t *testing.T) {
	mutated, earlier := green(), green()
	mutated.Mutation, earlier.FailsBefore = mutation(Caught), &FailsBefore{}
	if mutated.Result() == Green || earlier.Result() == Green {
		t.Errorf("%s and %s", mutated.Result(), earlier.Result())
	}
}
