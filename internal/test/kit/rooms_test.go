package kit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const roomSuite = "tests/verify_rooms.gd"

// A room is the push rules a third time. A cell is row*roomWidth + column.
type room struct {
	sokoban bool
	marks   map[int16]byte
	homes   boxes
	gates   []gate
	start   arrangement
}

const roomWidth = 64

// Cell 0 is never floor, and so stands for no box.
type boxes [6]int16

type gate struct {
	mark, object byte
	plate        int16
}

type arrangement struct {
	player int16
	boxes  boxes
	open   uint16
}

func parseRoom(text string, sokoban bool) room {
	r := room{sokoban: sokoban, marks: map[int16]byte{}}
	row := 0
	for line := range strings.Lines(text) {
		var g gate
		var x, y int16
		if n, _ := fmt.Sscanf(line, "gate %c: %c on %d,%d", &g.mark, &g.object, &x, &y); n == 4 {
			g.plate = y*roomWidth + x
			r.gates = append(r.gates, g)
		} else if strings.Contains(line, "#") {
			for column := range len(line) {
				r.place(int16(row*roomWidth+column), line[column])
			}
			row++
		}
	}
	r.canonical(&r.start.boxes)
	r.canonical(&r.homes)
	return r
}

func (r *room) place(cell int16, mark byte) {
	r.marks[cell] = mark
	if mark == '@' || mark == '+' {
		r.start.player = cell
	}
	if mark == '$' || mark == '*' {
		r.start.boxes[slices.Index(r.start.boxes[:], 0)] = cell
	}
	switch {
	case mark == '.' || mark == '*' || mark == '+':
		r.homes[slices.Index(r.homes[:], 0)] = cell
	case mark >= 'a' && mark <= 'f':
		r.start.boxes[mark-'a'] = cell
	case mark >= 'A' && mark <= 'F':
		r.homes[mark-'A'] = cell
	}
}

func (r *room) canonical(b *boxes) {
	if r.sokoban {
		slices.Sort(b[:])
	}
}

func (r *room) isOpen(a arrangement, cell int16) bool {
	mark := r.marks[cell]
	if mark >= '1' && mark <= '9' {
		return a.open>>(mark-'0')&1 == 1
	}
	return mark != '#' && mark != '>'
}

func (r *room) step(a arrangement, action int) (arrangement, bool) {
	offset := [...]int16{-roomWidth, 1, roomWidth, -1}[action]
	a.player += offset
	box := slices.Index(a.boxes[:], a.player)
	if !r.isOpen(a, a.player) || box < 0 {
		return a, r.isOpen(a, a.player)
	}
	beyond := a.player + offset
	committed := !r.sokoban && a.player == r.homes[box]
	if committed || !r.isOpen(a, beyond) || slices.Contains(a.boxes[:], beyond) {
		return a, false
	}
	a.boxes[box] = beyond
	for _, g := range r.gates {
		if a.boxes[g.object-'a'] == g.plate {
			a.open |= 1 << (g.mark - '0')
		}
	}
	r.canonical(&a.boxes)
	return a, true
}

// figures are the lines that the suite's report must hold for this room.
func (r *room) figures() (lines []string, arrangements int) {
	m := explore(r.start, 4, r.step, func(a arrangement) bool { return a.boxes == r.homes })
	if len(m.wins) == 0 {
		return []string{"optimal solve length : unsolvable"}, len(m.order)
	}
	compass := strings.NewReplacer("0", "N", "1", "E", "2", "S", "3", "W")
	dead := m.deadEnds()
	lines = []string{
		fmt.Sprintf("optimal solve length : %d moves\n", m.depth(m.wins[0])),
		fmt.Sprintf("reachable arrangements : %d\n", len(m.order)),
		fmt.Sprintf("deepest arrangement : %d moves", m.greatestDepth()),
		fmt.Sprintf("dead ends : %d of %d unsolved", len(dead), len(m.order)-len(m.wins)),
	}
	if len(dead) > 0 {
		lines = append(lines,
			fmt.Sprintf("safe explore window : %d moves", m.depth(dead[0])),
			fmt.Sprintf("shortest path into it : %s\n", compass.Replace(m.paths[dead[0]])))
	}
	if len(m.order) < 100_000 {
		lines = append(lines, "re-handling required : "+r.rehandling())
	}
	return lines, len(m.order)
}

// rehandling searches the games in which a box that was left for another is never pushed again.
func (r *room) rehandling() string {
	type game struct {
		arrangement
		inHand int16
		left   boxes
	}
	step := func(g game, action int) (game, bool) {
		next, legal := r.step(g.arrangement, action)
		if legal && next.boxes != g.boxes {
			if slices.Contains(g.left[:], next.player) {
				return g, false
			}
			if g.inHand != next.player {
				g.left[0] = g.inHand
				slices.Sort(g.left[:])
			}
			g.inHand = 2*next.player - g.player
		}
		g.arrangement = next
		return g, legal
	}
	if len(explore(game{arrangement: r.start}, 4, step, func(g game) bool { return g.boxes == r.homes }).wins) == 0 {
		return "yes"
	}
	return "no"
}

// wantFiguresOfShippedRooms holds what the suite printed against this file's own search.
func wantFiguresOfShippedRooms(t *testing.T, printed string) {
	files, err := filepath.Glob(filepath.Join(labDir, "data/rooms/*.room"))
	must(t, err)
	reports := strings.Split(printed, "[")[1:]
	if len(files) != 5 || len(reports) != 5 {
		t.Fatalf("%d rooms and %d reports, want five of each", len(files), len(reports))
	}
	largest := 0
	for i, file := range files {
		r := parseRoom(read(t, file), false)
		lines, arrangements := r.figures()
		transcript{stdout: reports[i]}.wantText(t, lines...)
		largest = max(largest, arrangements)
	}
	if largest <= 500_000 {
		t.Errorf("the largest room has only %d arrangements", largest)
	}
}

func TestSokobanLevels(t *testing.T) {
	t.Parallel()
	for name, level := range map[string]string{
		"titled, ragged and with CRLF":   "; One\r\n\r\n  ####\r\n###  ####\r\n#   $   #\r\n# .   $ #\r\n#.  #@  #\r\n#########\r\nTitle: One\r\n",
		"a box that must leave its goal": "########\n#      #\n#@$ * .#\n#      #\n########\n",
		"a box that must come back":      "########\n####   #\n#@ *   #\n####   #\n#### $.#\n########\n",
		"wide, with the player on a goal": "######################\n#--------------------#\n#-+---------------$--#\n" +
			"#--------------------#\n#--------------------#\n######################\n",
		"already solved": "#####\n#@ *#\n#####\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab := copyOfLab(t)
			lab.write("level.xsb", level)
			out := lab.run(roomSuite, "--room", filepath.Join(lab.dir, "level.xsb"))
			out.wantClean(t)
			r := parseRoom(level, true)
			lines, _ := r.figures()
			out.wantText(t, lines...)
			if count := strings.Count(out.stdout, "optimal solve length"); count != 1 {
				t.Errorf("%d rooms were reported", count)
			}
		})
	}
}

func TestBadLevelsAreExplained(t *testing.T) {
	t.Parallel()
	lab := copyOfLab(t)
	for complaint, level := range map[string]string{
		"needs one player, and this has 0": "no level here\n",
		"1 objects and 2 homes":            "######\n#@$..#\n######\n",
		"the walls have a gap":             "## ##\n#@$.#\n#####\n",
		"and a state has 63":               "###############\n#@$$$$$$$$$$$$#\n#............ #\n###############\n",
		"the start is unsolvable":          "#####\n#$@.#\n#####\n",
	} {
		lab.write("level.xsb", level)
		out := lab.run(roomSuite, "--room", "level.xsb")
		out.wantText(t, complaint, "TEST: FAIL - 1 of")
		if out.stderr != "" {
			t.Errorf("%s: %s", complaint, out.stderr)
		}
	}
}

func TestACappedRoomClaimsNoMoreThanItSaw(t *testing.T) {
	t.Parallel()
	out := copyOfLab(t).run(roomSuite, "--room", "data/rooms/3_boot_room.room", "--max-states", "40000")
	out.wantClean(t)
	out.wantText(t, "optimal solve length : 27 moves", "reachable arrangements : at least 40000\n", "deepest arrangement : at least",
		"dead ends : at least", "warn not proved, because of the cap: the undo history")
	if strings.Contains(out.stdout, "ok the undo history") {
		t.Error("the undo history was passed on a lower bound")
	}
}

func TestTheOptimumSurvivesACapBelowIt(t *testing.T) {
	t.Parallel()
	const level = "########\n#      #\n# $ $  #\n#  @   #\n#    ..#\n########\n"
	r := parseRoom(level, true)
	m := explore(r.start, 4, r.step, func(a arrangement) bool { return a.boxes == r.homes })
	lab := copyOfLab(t)
	lab.write("level.xsb", level)
	out := lab.run(roomSuite, "--room", "level.xsb", "--max-states", fmt.Sprint(slices.Index(m.order, m.wins[0])-1))
	out.wantClean(t)
	out.wantText(t, fmt.Sprintf("optimal solve length : %d moves", m.depth(m.wins[0])), "some figures are lower bounds")
}
