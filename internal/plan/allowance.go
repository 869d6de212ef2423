package plan

import "slices"

// Allowance is what the user lets a confined run do beyond its private folders. The zero value is nothing.
type Allowance struct {
	Network bool
	// Folders are absolute.
	Folders []string
	// Trusted starts the run even where the system cannot stop what its scripts can do.
	Trusted bool
}

// With allows all that either allows.
func (a Allowance) With(other Allowance) Allowance {
	return Allowance{Network: a.Network || other.Network, Folders: slices.Concat(a.Folders, other.Folders), Trusted: a.Trusted || other.Trusted}
}
