// Package shard splits a plan among machines, and proves that their reports add up to the whole of it.
package shard

import (
	"fmt"
	"strconv"
	"strings"

	"gdgate/internal/plan"
)

// maxCount is far above any CI system's matrix. It bounds what a damaged report can make us allocate.
const maxCount = 10_000

// Shard is one part of a plan.
type Shard plan.Shard

// Parse reads I/N.
func Parse(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	n, errCount := strconv.Atoi(count)
	if s := (Shard{Index: i, Count: n}); errIndex == nil && errCount == nil && s.valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("%q is not a shard; write I/N with I from 1 to N, such as 2/4", text)
}

func (s Shard) valid() bool    { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxCount }
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
