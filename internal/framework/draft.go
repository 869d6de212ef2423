package framework

// Draft is how a new test file is written. Each %s takes an expression.
type Draft struct {
	// Base is what the file extends.
	Base string
	// Example is a path at which it would be run, with "rules" for its subject, or "" if there is none.
	Example string
	// Fail is a statement that fails with a text, and Equal one that compares a value with `expected`.
	Fail, Equal string
	// Make gives an object, and Add a node in the tree. Both are freed after the test.
	Make, Add string
}

// Draft is for this project, whose settings decide the path.
func (u *Use) Draft() Draft {
	draft := u.draft
	draft.Base, draft.Example = u.baseClass, u.example
	return draft
}
