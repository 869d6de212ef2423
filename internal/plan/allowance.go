package plan

// Allowance is what the user lets a confined run do beyond its private folders. The zero value is nothing.
type Allowance struct {
	Network bool
	// Folders are absolute.
	Folders []string
	// Trusted starts the run even where the system cannot stop what its scripts can do.
	Trusted bool
}
