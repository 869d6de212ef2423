package tomlfile

// Items reads a list whose items may be of several types. A number is an int64 or a float64, and a list is []any.
func (t *Table) Items(key, expected string) []any { return list[any](t, key, expected) }
