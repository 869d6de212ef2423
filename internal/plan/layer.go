package plan

// Layer is a set of files and the rules that they must keep.
type Layer struct {
	Name  string
	Paths Globs
	// Confined means that its files may use only each other and the layers of MayUse.
	Confined bool
	MayUse   []string
	// Ban holds names such as Time, and members such as OS.execute.
	Ban  []string
	Pure bool
	// ColorRegistry is the one script in which the layer may write a colour, or "" for no such rule.
	ColorRegistry string
}
