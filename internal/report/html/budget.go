package html

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The page's size is bounded by these. docs/reference/reports.md states them.
const (
	maxRows     = 2000
	maxPictures = 240
	maxChanges  = 40
	maxSteps    = 200

	failureBytes = 2 << 20
	detailBytes  = 2 << 20
	stepBytes    = 1 << 20
	listBytes    = 1 << 20
	logBytes     = 6 << 20
	pictureBytes = 9 << 20

	maxTreeBytes    = 48 << 10
	maxLogBytes     = 256 << 10
	maxPictureBytes = 1 << 20
)

// some is the start of a list, and the count of what is cut from it.
type some[T any] struct {
	Items []T
	Cut   int
}

// budget is the bytes of the page that are left for something.
type budget int

// take keeps as many items as the budget pays for.
func take[T any](left *budget, items []T) some[T] {
	// No item is shown at more than its longest, since its texts are shortened.
	const markup, longest = 200, 24 << 10
	for i, item := range items {
		cost := budget(markup + min(escapedSize(fmt.Sprintf("%+v", []T{item})), longest))
		if cost > *left {
			return some[T]{items[:i], len(items) - i}
		}
		*left -= cost
	}
	return some[T]{Items: items}
}

func takeList[T any](items []T) some[T] { return take(new(budget(listBytes)), items) }

// escapedSize is the most bytes that text takes in the page.
func escapedSize(text string) int {
	size := len(text)
	for _, special := range []string{"<", ">", "&", "'", `"`, "+"} {
		size += 4 * strings.Count(text, special)
	}
	return size
}

// claim is a wish for room. An urgent one is that of something which failed.
type claim struct {
	size   int
	urgent bool
}

// share divides total so that small claims are met in full and large ones get equal parts, of which
// an urgent claim gets several.
func share(total, most int, claims []claim) []int {
	const urgentParts = 16
	parts := func(i int) int {
		if claims[i].urgent {
			return urgentParts
		}
		return 1
	}
	order, partsLeft := make([]int, len(claims)), 0
	for i := range claims {
		order[i], partsLeft = i, partsLeft+parts(i)
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(min(claims[a].size, most)/parts(a), min(claims[b].size, most)/parts(b))
	})
	shares := make([]int, len(claims))
	for _, i := range order {
		shares[i] = min(claims[i].size, most, total*parts(i)/partsLeft)
		total, partsLeft = total-shares[i], partsLeft-parts(i)
	}
	return shares
}
