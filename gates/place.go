package gates

import "fmt"

// Place is a file, and a line and a column unless those are 0. Columns count characters from 1, and a tab is one.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// EndColumn is the first column after the faulty text, on the same line.
	EndColumn int `json:"end_column,omitempty"`
}

// String is "path:line:column", with as many parts as are known.
func (p Place) String() string {
	switch {
	case p.File == "" || p.Line < 1:
		return p.File
	case p.Column < 1:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// WholeLine is the place without its columns.
func (p Place) WholeLine() Place { return Place{File: p.File, Line: p.Line} }

// Place is the finding's own place, which may be empty.
func (f Finding) Place() Place { return Place{f.File, f.Line, f.Column, f.EndColumn} }

// Places lists the finding's own place and then its further ones.
func (f Finding) Places() []Place { return append([]Place{f.Place()}, f.Also...) }

// At returns the finding with the first of the places as its own, and the rest as its further ones.
func (f Finding) At(places ...Place) Finding {
	f.File, f.Line = places[0].File, places[0].Line
	f.Column, f.EndColumn = places[0].Column, places[0].EndColumn
	f.Also = append([]Place(nil), places[1:]...)
	return f
}
