package text

import "fmt"

// Plural gives "1 suite" or "2 suites".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
