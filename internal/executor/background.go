package executor

import (
	"maps"
	"regexp"
	"strings"
)

const maxLines, maxLineLength = 1000, 1000

// Lines counts lines of output by their wording, whatever their numbers.
type Lines map[string]int

var (
	numbers = regexp.MustCompile(`\d+(?:[.:,]\d+)*`)
	label   = regexp.MustCompile(`^(?:USER )?(?:ERROR|WARNING):`)
	ofTests = regexp.MustCompile(`(?i)test|assert`)
)

// wording keeps a zero, so that "0 failed" never stands for "2 failed".
func wording(line string) string {
	return strings.TrimSpace(numbers.ReplaceAllStringFunc(label.ReplaceAllString(line, ""), func(number string) string {
		if number == "0" {
			return number
		}
		return "N"
	}))
}

func (l *Lines) add(line string) {
	if *l == nil {
		*l = Lines{}
	}
	if len(*l) < maxLines && len(line) < maxLineLength {
		(*l)[wording(line)]++
	}
}

// logsOf tells the lines that read like a result but are not the job's. A line of the background is
// passed over only as often as the project prints it unasked, and never if it says that a test failed.
func (r Executor) logsOf(job Job, read reading) func(line string, failure bool) bool {
	unseen := maps.Clone(r.Background)
	return func(line string, failure bool) bool {
		switch {
		case read.isLog != nil:
			return read.isLog(line)
		case job.Own != nil:
			return !job.Own.MatchString(line)
		case failure && ofTests.MatchString(line):
			return false
		case !failure && job.GameLog != nil && job.GameLog.MatchString(line):
			return true
		case len(unseen) == 0 || unseen[wording(line)] == 0:
			return false
		}
		unseen[wording(line)]--
		return true
	}
}
