package report

// Shard is what a part of a split run records, so that a merge can prove that the parts add up.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Planned names the suites of all the shards together.
	Planned []string `json:"planned"`
	// Filtered counts the suites that filters and tags kept from every shard.
	Filtered int `json:"filtered"`
	// Plan is a digest of what was to run, and under which rules.
	Plan string `json:"plan"`
	// Engine is the engine's version and the system.
	Engine  string  `json:"engine"`
	Sources Sources `json:"sources"`
}

// Sources identifies the files that were judged.
type Sources struct {
	// Tree is git's name for the content of the commit, if there is one.
	Tree string `json:"tree,omitempty"`
	// Digests has one for each file and folder at the top of the project, so that a difference can be named.
	Digests map[string]string `json:"digests"`
}
