package tomlfile

// IsPercentage is false between 0 and 1 too, where 0.8 is likely to mean 80.
func IsPercentage(value float64) bool { return value == 0 || value >= 1 && value <= 100 }

// Percentage reads a number with or without a fraction. An absent one is 0.
func (t *Table) Percentage(key string) float64 {
	const expected = "a percentage without quotes: 0, or a number from 1 to 100, such as 80"
	value, _ := lookup[any](t, key, expected)
	number, isNumber := value.(float64)
	if whole, isWhole := value.(int64); isWhole {
		number, isNumber = float64(whole), true
	}
	if value != nil && (!isNumber || !IsPercentage(number)) {
		t.Mistake(key, "must be %s", expected)
	}
	return number
}
