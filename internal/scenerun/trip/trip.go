// Package trip is the game's side of exploring: one process that follows a route, plays on, and tells what it met.
package trip

import (
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"

	"gdgate/internal/sys/files"
)

// Frozen is the error with which a trip ends in a pause that has no way out.
const Frozen = "the game is paused, and nothing is left that can take input"

// notSaves matches the folders that gdgate and the engine fill.
var notSaves = regexp.MustCompile(`^(gdgate_.*|logs|shader_cache|vulkan|objectdb_snapshots|\..*)$`)

//go:embed *.gd
var scripts embed.FS

// Orders says what one process is to do.
type Orders struct {
	// Route is followed first. Then come Seconds of play, chosen by Seed.
	Route   []json.RawMessage `json:"route"`
	Seconds float64           `json:"seconds"`
	Seed    int32             `json:"seed"`
	// Starts lengthens the play of a quick game, until the process has taken so many times as long as its start.
	Starts int `json:"starts"`
	// Wall, unless it is zero, is the real seconds after which no further step begins.
	Wall       float64    `json:"wall"`
	Vocabulary Vocabulary `json:"vocabulary"`
	// Tried counts how often each move has been made, and Quits has those that ended the game.
	Tried map[string]int `json:"tried"`
	Quits []string       `json:"quits"`
	// Doors and Yields have the last Stop.Door and Stop.Yield of each move.
	Doors  map[string]float64 `json:"doors,omitempty"`
	Yields map[string]float64 `json:"yields,omitempty"`
	// Greed is the share of the play that keeps to the moves which yield.
	Greed float64 `json:"greed"`
	// Interrupts asks that the first move after the route open a menu, so that the scene may be left in mid-action.
	Interrupts bool `json:"interrupts"`
	// EarlierStarts counts the processes that have had this user://.
	EarlierStarts int `json:"earlier_starts"`
	// Pictures asks for one of each step. The process then needs a display.
	Pictures bool `json:"pictures"`
	// Watched keeps the game to a person's pace. That needs a display too.
	Watched bool `json:"watched"`
	// Only, unless it is empty, has all the moves that may be made.
	Only []string `json:"only"`
}

// String is what goes in plan.Smoke. It has no null, which a typed variable of GDScript would refuse.
func (o Orders) String() string {
	if o.Tried == nil {
		o.Tried = map[string]int{}
	}
	o.Route = append([]json.RawMessage{}, o.Route...)
	v := &o.Vocabulary
	v.Numbers = append([]int{}, v.Numbers...)
	v.KeyCodes = append([]int{}, v.KeyCodes...)
	for _, list := range []*[]string{&o.Quits, &o.Only, &v.Keys, &v.Pad, &v.Polled, &v.Texts} {
		*list = append([]string{}, *list...)
	}
	data, _ := json.Marshal(o) // each step was read as JSON
	return string(data)
}

// Write puts the orders and the driver's parts in dir. It returns the driver, and the variable by which that finds the orders.
func Write(dir, orders string) (driver []byte, variable string, err error) {
	path := filepath.Join(dir, "gdgate_trip.json")
	err = files.Write(path, []byte(orders))
	parts, _ := scripts.ReadDir(".")
	for _, part := range parts {
		source, _ := scripts.ReadFile(part.Name())
		err = errors.Join(err, files.Write(filepath.Join(dir, part.Name()), source))
	}
	driver, _ = scripts.ReadFile("explorer.gd")
	return driver, "GDGATE_TRIP=" + path, err
}

// HoldsSave reports whether a game has written a file of its own to the user:// that lies in dir.
func HoldsSave(dir string) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != dir && notSaves.MatchString(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && filepath.Dir(path) != dir:
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}
