package trip

import (
	"fmt"
	"reflect"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

func TestTheVocabularyComesFromTheScripts(t *testing.T) {
	stored := func(key, code string) scene.Field { return scene.Field{Key: key, Value: scene.Value{Text: code}} }
	props := scene.Fields{stored("key", "87"), stored("monkey", "65"), stored("jump_key", "4194325"), stored("keycode", "3")}
	keys := &scene.File{Sections: []*scene.Section{{Props: props}}}
	game := &project.Project{Resources: map[string]*project.Resource{"keys.tres": {File: keys}}}
	got := VocabularyOf(game, []*project.Script{project.NewScript("a.gd", `extends Node
func _input(event):
	if event is InputEventMouseButton or event.keycode == KEY_KP_ENTER:
		print(Input.get_axis("left", "right") * 40, "res://a.png", JOY_BUTTON_START)
`, 0)})
	sides := []string{"left", "right"}
	want := Vocabulary{Keys: []string{"Kp Enter"}, Pad: []string{"START"}, Polled: sides, Texts: sides, Numbers: []int{40}, Mouse: true}
	want.KeyCodes = []int{87, 4194325}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAJournalTellsAnErrorThatCameAsTheGameClosed(t *testing.T) {
	j := NewJournal()
	fmt.Fprintln(j, "SCRIPT ERROR: Early\n          at: f (res://a.gd:3)\n"+mark+`{"end":true}`+"\nSCRIPT ERROR: Late")
	j.Flush()
	if j.CameAtExit(gates.Finding{Message: "Early"}) || !j.CameAtExit(gates.Finding{Message: "Late"}) {
		t.Errorf("got %v", j.atExit)
	}
}

func TestAJournalGivesLinesAndErrorsToTheirStep(t *testing.T) {
	j := NewJournal()
	fmt.Fprintln(j, mark+`{"states":["scene:res://a.tscn"]}`+"\n"+mark+`{"step":{"do":"wait"},"words":"wait"}`)
	j.Ran(debugger.Place{Source: "res://a.gd", Line: 3})
	fmt.Fprintln(j, "SCRIPT ERROR: Boom\n          at: f (res://a.gd:3)")
	fmt.Fprintln(j, mark+`{"missed":true,"seconds":2}`+"\n"+mark+`{"step":{"do":"wait"}}`)
	j.Flush()
	if len(j.Stops) != 3 || len(j.Stops[0].States) != 1 || len(j.Stops[1].Lines) != 1 || !j.Stops[1].Missed || j.Ended {
		t.Errorf("got %+v", j.Stops)
	}
	ofError, ofCrash := j.StopOf(gates.Finding{Message: "Boom"}), j.StopOf(gates.Finding{Reason: gates.Crash})
	if ofError != 1 || ofCrash != 2 {
		t.Errorf("the error is at %d, and a crash at %d", ofError, ofCrash)
	}
}

func TestAJourneyEndsTestsOnlyIfTheGameQuitPastTheStandIn(t *testing.T) {
	for last, want := range map[string]bool{`{"end":true}`: false, `{"quit":true}`: false, `{"seconds":1}`: true} {
		journal, journey := NewJournal(), Journey{}
		fmt.Fprintln(journal, mark+last)
		journal.Flush()
		journey.Add(journal, nil, true)
		if journey.EndsTests != want {
			t.Errorf("after %s, got %v", last, journey.EndsTests)
		}
	}
}
