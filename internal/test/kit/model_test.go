package kit

import "slices"

// A model is a plain breadth-first search, against which the kit's is held.
type model[State comparable] struct {
	order []State
	paths map[State]string // the actions that lead to a state, one digit each
	into  map[State][]State
	wins  []State
}

func explore[State comparable](start State, actions int, step func(State, int) (State, bool), won func(State) bool) model[State] {
	m := model[State]{order: []State{start}, paths: map[State]string{start: ""}, into: map[State][]State{}}
	for i := 0; i < len(m.order); i++ {
		state := m.order[i]
		if won(state) {
			m.wins = append(m.wins, state)
			continue
		}
		for action := range actions {
			next, legal := step(state, action)
			if !legal {
				continue
			}
			m.into[next] = append(m.into[next], state)
			if _, seen := m.paths[next]; !seen {
				m.paths[next] = m.paths[state] + string(rune('0'+action))
				m.order = append(m.order, next)
			}
		}
	}
	return m
}

func (m model[State]) depth(state State) int { return len(m.paths[state]) }

func (m model[State]) greatestDepth() int { return m.depth(m.order[len(m.order)-1]) }

// deadEnds are the states that lead to no win, nearest first.
func (m model[State]) deadEnds() []State {
	alive := map[State]bool{}
	for pending := slices.Clone(m.wins); len(pending) > 0; pending = pending[1:] {
		if !alive[pending[0]] {
			alive[pending[0]] = true
			pending = append(pending, m.into[pending[0]]...)
		}
	}
	return slices.DeleteFunc(slices.Clone(m.order), func(state State) bool { return alive[state] })
}
