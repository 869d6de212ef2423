package gdscript

// Nesting is 1 for an opening bracket of any kind, -1 for a closing one, and else 0.
func (t Token) Nesting() int {
	switch {
	case t.Is("(") || t.Is("[") || t.Is("{"):
		return 1
	case t.Is(")") || t.Is("]") || t.Is("}"):
		return -1
	}
	return 0
}
