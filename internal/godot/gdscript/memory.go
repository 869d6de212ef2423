package gdscript

import "slices"

// slabs hold the commonest nodes. Allocating each alone would take a quarter of the parser's time.
type slabs struct {
	idents    slab[Ident]
	selectors slab[Selector]
	calls     slab[Call]
	strings   slab[String]
	binaries  slab[Binary]
	decls     slab[Decl]
	lists     slab[Node]
}

// slab allocates in batches, which start small because most scripts are.
type slab[T any] struct {
	free []T
	used int
}

func (s *slab[T]) take(count int) []T {
	if len(s.free) < count {
		s.free = slices.Grow([]T(nil), max(count, min(s.used/4, 128)))
		s.free = s.free[:cap(s.free)]
	}
	taken := s.free[:count:count]
	s.free, s.used = s.free[count:], s.used+count
	return taken
}

func (s *slab[T]) put(node T) *T {
	place := &s.take(1)[0]
	*place = node
	return place
}

// pile gathers a list. A short one makes no garbage, and one of millions only its own size, unlike append.
type pile[T any] struct {
	short [8]T
	count int
	rest  [][]T
}

func (p *pile[T]) add(item T) {
	const piece = 4096
	if p.count++; p.count <= len(p.short) {
		p.short[p.count-1] = item
		return
	}
	if len(p.rest) == 0 {
		p.rest = append(p.rest, make([]T, 0, len(p.short)))
	} else if len(p.rest[len(p.rest)-1]) == piece {
		p.rest = append(p.rest, make([]T, 0, piece))
	}
	last := &p.rest[len(p.rest)-1]
	*last = append(*last, item)
}

// into copies the items into a list of their number.
func (p *pile[T]) into(list []T) []T {
	at := copy(list, p.short[:])
	for _, piece := range p.rest {
		at += copy(list[at:], piece)
	}
	return list
}
