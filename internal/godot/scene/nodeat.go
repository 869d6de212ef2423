package scene

import "path"

// NodeAt is the path, from the scene's root, of the node that a line belongs to. The root is ".".
// A connection belongs to its sender, and a resource to the first node that holds it. With no such node, it is "".
func (f *File) NodeAt(line int) string {
	var holder *Section
	for _, section := range f.Sections {
		if section.Line <= line {
			holder = section
		}
	}
	// A resource stands above all that hold it, so one pass leads down to a node.
	held := map[*Section]bool{holder: true}
	for _, section := range f.Sections {
		for _, fields := range []Fields{section.Attrs, section.Props} {
			for _, field := range fields {
				field.Each(func(v Value) {
					if used := f.resourceOf(v); used != nil && held[used] {
						held[section] = true
					}
				})
			}
		}
		switch parent := section.Attrs.Get("parent").Text; {
		case !held[section]:
		case section.Tag == "connection":
			return section.Attrs.Get("from").Text
		case section.Tag == "node" && parent == "":
			return "."
		case section.Tag == "node":
			return path.Join(parent, section.Attrs.Get("name").Text)
		}
	}
	return ""
}

func (f *File) resourceOf(v Value) *Section {
	if external := f.External(v); external != nil {
		return external
	}
	return f.Internal(v)
}
