package gates

import (
	"strings"
	"testing"
	"time"
)

func TestATimeOutSaysHowFarTheSuiteCame(t *testing.T) {
	for output, want := range map[string]string{
		"Running test_a\nok one\n-- test_b...\nok two\n": "The last test that it began was test_b.",
		"Running test_a\ntest_a done\nok one\n":          `Its last check was "ok one".`,
		"Running test_a\nok test_a\n":                    `Its last check was "ok test_a".`,
		"ok one\nloading test_map.tscn, a/test_b\n":      `Its last check was "ok one".`,
		"loading\n": "It waits",
	} {
		if hint := judge(Rules{}, output, "", TimedOut(time.Second)).Findings()[0].Hint; !strings.HasPrefix(hint, want) {
			t.Errorf("%q: hint %q", output, hint)
		}
	}
}

func TestTheRenderersBannerIsNeverOfferedAsAVerdict(t *testing.T) {
	const banner = "OpenGL API 4.5 (Core Profile) Mesa 25.0.7 - Compatibility - Using Device: Mesa - llvmpipe (LLVM 19.1.7, 256 bits)\n"
	if finding := judge(Rules{}, banner, "", Exited(0)).Findings()[0]; finding.Reason != NoVerdict || finding.Setting != "" {
		t.Errorf("%+v", finding)
	}
}

func TestAnErrorKeepsItsFirstBacktraceDownToTheTest(t *testing.T) {
	raised := func(test string) string {
		return "SCRIPT ERROR: boom\n   at: f (res://a.gd:2)\n   GDScript backtrace (most recent call first):\n" + strings.Repeat("    [0] f (res://a.gd:2)\n", 100) +
			"    [100] " + test + " (res://t.gd:7)\n    [101] _run (res://addons/gdgate/suite.gd:9)\n"
	}
	findings := judge(Rules{}, pass, raised("test_a")+raised("test_b"), Exited(0)).Findings()
	if len(findings) != 1 || findings[0].Repeats != 1 || findings[0].Backtrace[len(findings[0].Backtrace)-1].Function != "test_a" {
		t.Errorf("%+v", findings)
	}
}
