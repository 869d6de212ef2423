package record

import (
	"strings"
	"testing"

	"gdgate/internal/test/env"
	"gdgate/suites"
)

func TestBadRequestsAreRefusedBeforeAnyonePlays(t *testing.T) {
	dir := env.Project(t, "-- project.godot --\nconfig_version=5\n-- tests/test_old.gd --\nextends Node\n")
	p, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	for want, request := range map[string]Request{
		"exists already":          {File: "res://tests/test_old.gd"},
		"does not end in .gd":     {File: "tests"},
		"outside the project":     {File: "../test_new.gd"},
		"name a scene with":       {File: "test_new.gd"},
		"no scene of the project": {File: "test_new.gd", Scene: "tests/test_old.gd"},
	} {
		request.From = dir
		if _, err := Record(t.Context(), p, request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

func TestTheTestIsNamedAfterItsFile(t *testing.T) {
	names := map[string]string{"a/test_buy-a sword.gd": "test_buy_a_sword", "Shop_test.gd": "test_shop", "店.gd": "test_recorded"}
	for file, want := range names {
		if got := testName(file); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}
