package plan

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"gdgate/internal/sys/files"
)

// Folders holds what a run is expected to read: the root, and the project if it lies elsewhere.
func (p *Plan) Folders() []string {
	if p.Project == nil || files.Holds(p.Root, p.Project.Dir) {
		return []string{p.Root}
	}
	return []string{p.Root, p.Project.Dir}
}

// OutsideFiles lists the files beyond Folders that a command names, as in `sh ../tools/test.sh`.
func (p *Plan) OutsideFiles() (paths []string) {
	words := slices.Clone(p.Check.Command)
	for _, suite := range p.Suites {
		words = append(append(words, suite.Command...), suite.Args...)
	}
	for _, control := range p.Controls {
		words = append(append(words, control.Command...), control.Args...)
	}
	for _, path := range words {
		if !filepath.IsAbs(path) {
			path = filepath.Join(p.Root, path)
		}
		if slices.Contains(paths, path) || slices.ContainsFunc(p.Folders(), func(folder string) bool { return files.Holds(folder, path) }) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	return paths
}

// Settings spells out all of a suite that can decide its result. A field that is added to Suite counts unless it is left out here.
func (s Suite) Settings() string {
	s.Tags = nil
	spelt := struct {
		Suite
		Framework string
	}{Suite: s}
	if s.Framework != nil {
		spelt.Framework = s.Framework.Setup()
	}
	text, err := json.Marshal(spelt)
	if err != nil {
		return rand.Text() // like no other, so nothing is reused
	}
	return string(text)
}
