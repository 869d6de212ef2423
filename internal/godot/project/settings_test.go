package project

import (
	"strings"
	"testing"
)

const sample = "\uFEFF; a comment\r\nconfig_version=5\r\n\r\n[application]\r\n\r\nconfig/description=\"one\n=======\n[two]; \\\"x\"\n" +
	"[input]\njump={\n\"events\": [Object(Key,\"a\":1)\n, 2]\n} ; why\n[autoload]\nGame=\"*res://game.gd\"\n"

func TestSettingsAcrossLines(t *testing.T) {
	all, err := ParseSettings(File, sample)
	if err != nil || len(all) != 4 {
		t.Fatalf("%+v, %v", all, err)
	}
	if game := all.Get("autoload/Game"); game.Line != 15 || game.Strings()[0] != "*res://game.gd" || all.Get("config_version").Value != "5" {
		t.Errorf("%+v", all)
	}
	if got := all.Get("application/config/description").Strings()[0]; got != "one\n=======\n[two]; \"x" {
		t.Errorf("%q", got)
	}
}

func TestDamagedSettingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a=1\n<<<<<<< HEAD\n":      "project.godot:2: has a merge conflict",
		"a={\n=======\n}\n":        "project.godot:2: has a merge conflict",
		"a=1\nb=\"never closed\n":  "project.godot:2: the value of b is never closed",
		"[application]\nrubbish\n": "project.godot:2: is neither",
	} {
		if _, err := ParseSettings(File, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(sample)
	f.Add("a=(\n<<<<<<<\n")
	f.Fuzz(func(t *testing.T, text string) {
		all, err := ParseSettings(File, text)
		if err != nil && !strings.HasPrefix(err.Error(), "project.godot:") {
			t.Errorf("an error without a place: %v", err)
		}
		for _, setting := range all {
			if setting.Line < 1 || setting.Line > 1+strings.Count(text, "\n") {
				t.Errorf("%+v", setting)
			}
			setting.Strings()
		}
	})
}

func TestInEditorBuildHeedsFeatureTags(t *testing.T) {
	for text, want := range map[string]string{"a=1\na.editor=2": "2", "a=1\na.template=2": "1", "a.release=2": ""} {
		settings, _ := ParseSettings(File, text)
		if got := settings.InEditorBuild("a").Value; got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
