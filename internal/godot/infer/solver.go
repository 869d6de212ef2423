package infer

// solver finds what flows into variables, parameters and results. Each has a slot, which starts empty and only grows.
// A slot is worked out again when one that it has read grows, so a cycle of calls ends and a long chain takes no stack.
type solver struct {
	slots map[spot]*slot
	// waiting has the slots that are to be worked out, and opened all that may still grow.
	waiting, opened []*slot
	current         *slot
	// links has each open slot with each of its readers.
	links map[[2]*slot]bool
	// openReads counts the reads of slots that may still grow.
	openReads int
}

type slot struct {
	value            Value
	flow, declared   func() Value
	readers          []*slot
	isWaiting, final bool
}

func newSolver() *solver { return &solver{slots: map[spot]*slot{}, links: map[[2]*slot]bool{}} }

// read returns what has flowed into a declaration or a function so far. flow works that out from the other slots.
// If nothing does flow, the slot has its declared type.
func (s *solver) read(key spot, declared func() Value, flow func() Value) Value {
	found := s.slots[key]
	if found == nil {
		found = &slot{value: pending, flow: flow, declared: declared}
		s.slots[key] = found
		s.opened = append(s.opened, found)
		s.wake(found)
	}
	if !found.final {
		s.openReads++
		if link := [2]*slot{found, s.current}; s.current != nil && !s.links[link] {
			s.links[link] = true
			found.readers = append(found.readers, s.current)
		}
	}
	return found.value
}

func (s *solver) wake(sleeper *slot) {
	if !sleeper.isWaiting {
		sleeper.isWaiting = true
		s.waiting = append(s.waiting, sleeper)
	}
}

// solve goes on until no slot can grow.
func (s *solver) solve() {
	for len(s.waiting) > 0 {
		s.drain()
		// What is still empty only feeds itself, or is fed in a way that was not seen.
		for _, open := range s.opened {
			if open.value.pending {
				s.current = open
				s.grow(open, Value{Types: open.declared().Types})
				s.current = nil
			}
		}
	}
	for _, open := range s.opened {
		*open = slot{value: open.value, final: true}
	}
	s.opened = s.opened[:0]
	if len(s.links) > 0 {
		s.links = map[[2]*slot]bool{}
	}
}

func (s *solver) drain() {
	for len(s.waiting) > 0 {
		s.current = s.waiting[0]
		s.waiting = s.waiting[1:]
		s.current.isWaiting = false
		s.grow(s.current, s.current.flow())
	}
	s.current = nil
}

func (s *solver) grow(grown *slot, more Value) {
	value := grown.value.join(more)
	if value.equal(grown.value) {
		return
	}
	grown.value = value
	for _, reader := range grown.readers {
		s.wake(reader)
	}
}
