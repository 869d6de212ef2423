package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const (
	savesOfEachKind = 3
	// savedScene and savedScript are added to the game, so that one save breaks a reference in any game.
	savedScene = `[gd_scene format=3]
[ext_resource type="Script" path="res://save_probe.gd" id="1"]
[node name="Probe" type="Node"]
script = ExtResource("1")
[node name="Child" type="Node" parent="."]
`
	savedScript = "extends Node\n\n@onready var child: Node = $%s\n"
)

// BenchmarkSave times the answer of `gdgate watch` to a save, in a copy of each project in $GDGATE_GAMES, which is a list like PATH.
// If $GDGATE_OTHER names another build of gdgate, it also sets their costs of a check, and of a new class, side by side.
func BenchmarkSave(b *testing.B) {
	env.Godot(b)
	games := filepath.SplitList(os.Getenv("GDGATE_GAMES"))
	if len(games) == 0 {
		b.Skip("set GDGATE_GAMES to the folders of some projects")
	}
	for _, game := range games {
		b.Run(filepath.Base(game), func(b *testing.B) {
			g := savedGame{b: b, dir: b.TempDir(), variables: env.Environ(b.TempDir())}
			finish(b, tool(b, game, "cp", "-a", ".", g.dir)).wants(b, 0)
			g.write("save_probe.tscn", savedScene)
			g.write("save_probe.gd", fmt.Sprintf(savedScript, "Child"))
			g.timeWatch()
			if other := os.Getenv("GDGATE_OTHER"); other != "" {
				ours, theirs := g.timeChecks(program), g.timeChecks(other)
				for kind := range ours {
					b.ReportMetric(ratio(ours[kind].wall, theirs[kind].wall), kind+"-of-other-time")
					b.ReportMetric(ratio(ours[kind].cpu(), theirs[kind].cpu()), kind+"-of-other-cpu")
				}
			}
		})
	}
}

type savedGame struct {
	b         *testing.B
	dir       string
	variables []string
}

func (g savedGame) write(name, text string) { env.Write(g.b, filepath.Join(g.dir, name), text) }

func (g savedGame) command(path string, args ...string) *exec.Cmd {
	cmd := command(g.b, time.Hour, g.dir, args...)
	cmd.Path, cmd.Env = path, g.variables
	return cmd
}

func (g savedGame) addClass() {
	name := fmt.Sprint("Saved", time.Now().UnixNano())
	g.write(name+".gd", "class_name "+name+"\nextends Node\n")
}

// commentOnOneScript edits the script that is in the middle by size.
func (g savedGame) commentOnOneScript() func() {
	game, err := project.Load(g.dir)
	if err != nil {
		g.b.Fatal(err)
	}
	scripts := slices.SortedFunc(maps.Values(game.Scripts), func(a, b *project.Script) int {
		return cmp.Or(len(a.Source)-len(b.Source), strings.Compare(a.Path, b.Path))
	})
	scripts = slices.DeleteFunc(scripts, func(script *project.Script) bool { return project.InAddons(script.Path) })
	script := scripts[len(scripts)/2]
	return func() { g.write(script.Path, fmt.Sprintf("%s\n# %d\n", script.Source, time.Now().UnixNano())) }
}

// timeCommand takes any exit code, since a game may be red.
func (g savedGame) timeCommand(cmd *exec.Cmd) cost {
	began := time.Now()
	finish(g.b, cmd)
	return cost{wall: time.Since(began), children: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}
}

// timeStart starts the engine with the game's autoloads, and quits at once.
func (g savedGame) timeStart() cost {
	script := filepath.Join(g.b.TempDir(), "quit.gd")
	env.Write(g.b, script, "extends SceneTree\nfunc _initialize():\n\tquit()\n")
	return g.timeCommand(g.command("/bin/sh", "-c", `exec "$GODOT" --headless --script "$0"`, script))
}

// timeChecks times `gdgate check` with nothing changed, and after a new class.
func (g savedGame) timeChecks(build string) map[string]cost {
	finish(g.b, g.command(build, "check"))
	unchanged := g.timeCommand(g.command(build, "check"))
	g.addClass()
	return map[string]cost{"check": unchanged, "class": g.timeCommand(g.command(build, "check"))}
}

// answer is how long after a save each event first came. cpu is that of the whole run, with any suites.
type answer struct {
	finding, checked, cpu time.Duration
}

func (g savedGame) timeWatch() {
	b, cmd, comment := g.b, g.command(program, "watch", "--json", "-"), g.commentOnOneScript()
	stdout, _ := cmd.StdoutPipe() // it fails only after Start
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() {
		_ = cmd.Cancel()
		_ = cmd.Wait()
	}()
	events := json.NewDecoder(stdout)
	after := func(save func()) answer {
		time.Sleep(time.Second) // a save just after a run may be taken for that run's output
		before := cpuWithChildren(cmd.Process.Pid)
		save()
		got := awaitAnswer(b, events)
		got.cpu = cpuWithChildren(cmd.Process.Pid) - before
		return got
	}
	after(func() {})
	after(comment)
	samples := map[string][]float64{}
	for range savesOfEachKind {
		start := g.timeStart()
		edited, class := after(comment), after(g.addClass)
		broken := after(func() { g.write("save_probe.gd", fmt.Sprintf(savedScript, "Gone")) })
		after(func() { g.write("save_probe.gd", fmt.Sprintf(savedScript, "Child")) })
		if broken.finding == 0 {
			b.Fatal("the broken reference drew no finding")
		}
		for unit, took := range map[string]time.Duration{"finding": broken.finding, "checked": edited.checked, "class": class.checked} {
			samples[unit+"-s"] = append(samples[unit+"-s"], took.Seconds())
			samples[unit+"-starts"] = append(samples[unit+"-starts"], ratio(took, start.wall))
		}
		for unit, took := range map[string]time.Duration{
			"start-s": start.wall, "start-cpu-s": start.cpu(), "edit-cpu-s": edited.cpu, "class-cpu-s": class.cpu,
		} {
			samples[unit] = append(samples[unit], took.Seconds())
		}
	}
	for unit, values := range samples {
		b.ReportMetric(median(values), unit)
	}
}

// awaitAnswer reads the events of one run.
func awaitAnswer(b *testing.B, events *json.Decoder) (got answer) {
	for saved := time.Now(); ; {
		var event struct {
			Event, Text string
			Finding     struct{ File string }
		}
		if err := events.Decode(&event); err != nil {
			b.Fatal(err)
		}
		switch {
		case event.Finding.File == "save_probe.gd":
			got.finding = cmp.Or(got.finding, time.Since(saved))
		case event.Event == "checked":
			got.checked = time.Since(saved)
		case event.Event == "end" && got.checked == 0:
			b.Fatalf("nothing was checked: %s", event.Text)
		case event.Event == "end":
			return got
		}
	}
}

func cpuWithChildren(pid int) (total time.Duration) {
	const tick = 10 * time.Millisecond
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	_, rest, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(rest)[11:15] {
		ticks, _ := strconv.Atoi(field)
		total += time.Duration(ticks) * tick
	}
	return total
}
