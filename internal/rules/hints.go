package rules

import (
	"fmt"

	"gdgate/internal/sys/text"
)

// NearestName picks the name that is most like the wanted one, and says whether it is like enough to be a slip.
func NearestName(wanted string, names []string) (best string, alike bool) {
	matches := text.Nearest(wanted, names, text.WholeName)
	if len(matches) == 0 {
		return "", false
	}
	return matches[0].Name, matches[0].Distance <= 0.34
}

// Suggest names the nearest thing that exists, or else gives the advice.
func Suggest(wanted string, names []string, advice string) string {
	switch best, alike := NearestName(wanted, names); {
	case alike:
		return fmt.Sprintf("Did you mean %s?", best)
	case best != "":
		return fmt.Sprintf("The nearest name is %s. %s", best, advice)
	}
	return advice
}

// SuggestIfAlike is Suggest for a long list, in which the nearest name means nothing unless it is alike.
func SuggestIfAlike(wanted string, names []string, advice string) string {
	if _, alike := NearestName(wanted, names); !alike {
		return advice
	}
	return Suggest(wanted, names, advice)
}
