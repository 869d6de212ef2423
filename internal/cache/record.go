package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"maps"
	"math/big"
	"os"
	"slices"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/tree"
)

const (
	// format starts the file, and a sum of the rest follows it.
	format    = "gdgate reads 1\n"
	sizeLimit = 64 << 20
	// mostSpare is how many entries are kept besides those of the plan's suites and controls.
	mostSpare = 16
)

// record is what lasts from run to run. Entries share their inputs, since most read much the same.
type record struct {
	Inputs  []input
	Entries map[string]entry
	// Seeing is the circumstances under which the planted reads were last seen.
	Seeing circumstances
}

// input is a path, how it was used, and what that use showed.
type input struct {
	Name  string
	Use   reads.Use
	State string
}

// entry is the result of one piece of work.
type entry struct {
	// Unfit says why there is no result to reuse, or is "".
	Unfit                       string
	Gdgate, Engine, Environment tree.Sum
	Settings                    tree.Sum
	Names                       string
	// Variables is how much of the environment is in its sum.
	Variables breadth
	// Timely says why the result may be another at another time, or is "". The inputs still tell which edits affect it.
	Timely string
	// Root is where the project lay.
	Root string
	// Assumed means that its reads were not all seen.
	Assumed bool
	// Inputs has a bit for each of the record's that it depends on.
	Inputs *big.Int
	Value  []byte
	Saved  time.Time
}

func (e entry) indexes() (all []int) {
	if e.Inputs == nil {
		return nil
	}
	for at := range e.Inputs.BitLen() {
		if e.Inputs.Bit(at) == 1 {
			all = append(all, at)
		}
	}
	return all
}

func load(path string) record {
	var r record
	data, _ := files.Read(path, sizeLimit)
	data, fits := bytes.CutPrefix(data, []byte(format))
	if !fits || len(data) < sha256.Size || sha256.Sum256(data[sha256.Size:]) != [sha256.Size]byte(data) ||
		gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(&r) != nil || r.Entries == nil {
		return record{Entries: map[string]entry{}}
	}
	maps.DeleteFunc(r.Entries, func(_ string, e entry) bool { return e.Inputs != nil && e.Inputs.BitLen() > len(r.Inputs) })
	return r
}

// store leaves no record if it cannot write this one: the old one may hold a green that has since been red.
func (r record) store(path string) {
	data := r.encode()
	for ; len(data) > sizeLimit; data = r.encode() {
		r.keepNewest(len(r.Entries)/2, func(string) bool { return false })
	}
	if files.Write(path, data) != nil {
		_ = os.RemoveAll(path)
	}
}

// encode leaves out the inputs that no entry has.
func (r record) encode() []byte {
	compact, moved := record{Entries: map[string]entry{}, Seeing: r.Seeing}, make([]int, len(r.Inputs))
	for name, kept := range r.Entries {
		bits := new(big.Int)
		for _, at := range kept.indexes() {
			if moved[at] == 0 {
				compact.Inputs = append(compact.Inputs, r.Inputs[at])
				moved[at] = len(compact.Inputs)
			}
			bits.SetBit(bits, moved[at]-1, 1)
		}
		kept.Inputs = bits
		compact.Entries[name] = kept
	}
	var body bytes.Buffer
	_ = gob.NewEncoder(&body).Encode(compact) // what is cut short does not load
	sum := sha256.Sum256(body.Bytes())
	return slices.Concat([]byte(format), sum[:], body.Bytes())
}

// keepNewest keeps so many entries, besides those that are needed.
func (r record) keepNewest(count int, needed func(name string) bool) {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(r.Entries)), needed)
	slices.SortFunc(names, func(a, b string) int { return r.Entries[b].Saved.Compare(r.Entries[a].Saved) })
	for _, name := range names[min(count, len(names)):] {
		delete(r.Entries, name)
	}
}
