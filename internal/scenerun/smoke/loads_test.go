package smoke

import (
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func TestOnlyAThreadThatLoadsSlowsARunDown(t *testing.T) {
	const functions = "func work():\n\tfetch()\nfunc fetch():\n\treturn ResourceLoader.load(path)\nfunc count():\n\tcount()\n"
	for start, want := range map[string]bool{
		`Thread.new().start(work.bind(1))`:                 true,
		`Thread.new().start(self, "work")`:                 true,
		`WorkerThreadPool.add_task(func(): load("a.png"))`: true,
		`Thread.new().start(count)`:                        false,
		`$Timer.start(work())`:                             false,
	} {
		game, err := project.Load(env.Project(t, "-- project.godot --\n-- a.gd --\n"+functions+"func _ready():\n\t"+start+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := loadsOnOwnThread(game); got != want {
			t.Errorf("%s: got %t", start, got)
		}
	}
}
