package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/scenerun/screenshot"
)

// Picture is one that was to be compared with its baseline, or a baseline for which none was taken.
type Picture struct {
	Name   string            `json:"name"`
	Result screenshot.Result `json:"result"`
	// Baseline is where its baseline is, or would be.
	Baseline string `json:"baseline,omitempty"`
	// Before is a copy of what it differs from: the baseline, or an earlier picture of a scene that moves.
	Before     string `json:"before,omitempty"`
	Picture    string `json:"picture,omitempty"`
	Difference string `json:"difference,omitempty"`
	// Pixels differ. Region is x, y, width and height of the box around them.
	Pixels int   `json:"pixels,omitempty"`
	Region []int `json:"region,omitempty"`
	// Key is the place of its baseline within the folder of baselines.
	Key string `json:"-"`
}

// AddPictures places a suite's pictures, and puts their paths in the findings about them, so that every report has them.
func (p PathMapper) AddPictures(suite *Suite, pictures []screenshot.Picture) {
	for _, taken := range pictures {
		picture := Picture{
			Name: taken.Name, Result: taken.Result, Baseline: p.Path(p.usersOwn(taken.Baseline)), Before: p.Path(taken.Before),
			Picture: p.Path(taken.Picture), Difference: p.Path(taken.Difference), Pixels: taken.Pixels, Region: taken.Region, Key: taken.Key,
		}
		suite.Pictures = append(suite.Pictures, picture)
		if at := slices.IndexFunc(suite.Findings, func(f Finding) bool { return f.Message == taken.Fault }); at >= 0 {
			suite.Findings[at].Hint = picture.paths() + suite.Findings[at].Hint
		}
	}
}

// usersOwn is the file for which one in a private copy stands.
func (p PathMapper) usersOwn(path string) string {
	if way, err := filepath.Rel(p.ProjectDir, path); err == nil && path != "" {
		return filepath.Join(p.ShownDir, way)
	}
	return path
}

func (p Picture) paths() string {
	var lines strings.Builder
	before := "baseline    "
	if p.Result == screenshot.Moving {
		before = "earlier     "
	}
	for _, file := range [][2]string{{before, cmp.Or(p.Baseline, p.Before)}, {"picture     ", p.Picture}, {"difference  ", p.Difference}} {
		if file[1] != "" {
			lines.WriteString(file[0] + file[1] + "\n")
		}
	}
	return lines.String()
}

// IsPicture goes by a file's name.
func IsPicture(file string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, strings.ToLower(filepath.Ext(file)))
}

// Taken lists the pictures among a suite's artifacts, less those that gdgate made to show a difference.
func (s Suite) Taken() []string {
	return slices.DeleteFunc(slices.Clone(s.Artifacts), func(file string) bool {
		return !IsPicture(file) || slices.ContainsFunc(s.Pictures, func(p Picture) bool { return file == p.Before || file == p.Difference })
	})
}
