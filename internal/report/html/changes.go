package html

import (
	"fmt"
	"slices"

	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/text"
)

// change is a picture beside what it differs from.
type change struct {
	report.Picture
	Row *row
	ID  string
	// Sides has what it differs from, the picture and, unless their sizes differ, the difference.
	Sides []*picture
}

func (c *change) Moving() bool { return c.Result == screenshot.Moving }

// Extent says how much differs, and where.
func (c *change) Extent() string {
	if len(c.Region) != 4 {
		before, after := c.Sides[0], c.Sides[1]
		return fmt.Sprintf("%dx%d, and was %dx%d", after.Width, after.Height, before.Width, before.Height)
	}
	return fmt.Sprintf("%s, within %dx%d at (%d, %d)", text.Plural(c.Pixels, "pixel"), c.Region[2], c.Region[3], c.Region[0], c.Region[1])
}

// chooseChanges lists the first of them, with pictures that are still to be loaded.
func chooseChanges(rows []*row) (chosen []*change, all int) {
	for _, row := range rows {
		for _, compared := range row.Pictures {
			if compared.Before == "" {
				continue
			}
			if all++; all <= maxChanges {
				chosen = append(chosen, newChange(row, compared, all))
			}
		}
	}
	return chosen, all
}

func newChange(row *row, compared report.Picture, number int) *change {
	c := &change{Picture: compared, Row: row, ID: fmt.Sprint("change-", number)}
	before := "Baseline"
	if c.Moving() {
		before = "A moment earlier"
	}
	for _, side := range [][2]string{{before, compared.Before}, {"Picture", compared.Picture}, {"Difference", compared.Difference}} {
		if side[1] != "" {
			c.Sides = append(c.Sides, &picture{Name: side[0], file: side[1], row: row, urgent: true})
		}
	}
	return c
}

// addChanges keeps those of which every side could be read.
func (p *page) addChanges(changes []*change, all int) {
	for _, c := range changes {
		if len(c.Sides) < 2 || slices.ContainsFunc(c.Sides, (*picture).unread) {
			continue
		}
		if p.Changes = append(p.Changes, c); c.Row.FirstChange == "" {
			c.Row.FirstChange = c.ID
		}
	}
	p.ChangesCut = all - len(p.Changes)
}
