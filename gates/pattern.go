package gates

import (
	"regexp"
	"sync"
)

// lazyPattern is a regular expression that is compiled when it is first used. gdgate starts itself again for each
// process that it confines or watches, and compiling all of them took half of such a start.
type lazyPattern func() *regexp.Regexp

func lazily(expression string) lazyPattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
