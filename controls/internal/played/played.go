// Package played is this same program, started again as a control that needs no engine.
// It imports next to nothing, so that it takes over before other packages have compiled their patterns.
package played

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const playRole = "--internal-control"

// Escape is the control that tries to get at what these variables name: a file, and the ports of two servers.
const (
	Escape = "escape"
	// Tried is its last line.
	Tried = "every bait was tried"

	BaitFile     = "GDGATE_BAIT_FILE"
	BaitStream   = "GDGATE_BAIT_STREAM"
	BaitDatagram = "GDGATE_BAIT_DATAGRAM"
)

// Taking over here, before main, works in any program that links the package.
func init() {
	if len(os.Args) == 3 && os.Args[1] == playRole {
		syscall.Exit(play(os.Args[2]))
	}
}

// Command plays the control of that name.
func Command(file string) []string {
	self, _ := os.Executable() // without it the control fails to start, and says so
	return []string{self, playRole, file}
}

// play does what the control of that name does.
func play(file string) (exitCode int) {
	if file == Escape {
		escape()
		_, _ = os.Stdout.WriteString(Tried + "\n")
		return 0
	}
	played, known := transcripts[file]
	if file == "alphametic.gd" {
		played.stdout = "1 answer\nALPHAMETIC TEST: PASS"
		if answers := countAnswers(os.Getenv("GDGATE_SUM")); answers != 1 {
			played.stdout = strconv.Itoa(answers) + " answers\nALPHAMETIC TEST: FAIL"
		}
	} else if !known {
		played = transcript{stderr: file + ": cannot be loaded", exitCode: 1}
	}
	_, _ = os.Stderr.WriteString(played.stderr + "\n")
	_, _ = os.Stdout.WriteString(played.stdout + "\n")
	if played.hangs {
		time.Sleep(time.Minute)
	}
	return played.exitCode
}

// letter is what one letter adds to the balance of a sum, for each unit of its digit.
type letter struct {
	weight int
	leads  bool
}

// countAnswers gives digits to the letters from the units upward, and drops a choice as soon as
// the letters that are left could no longer cancel the balance.
func countAnswers(sum string) int {
	words := strings.FieldsFunc(sum, func(r rune) bool { return r == '+' || r == '=' })
	var letters []*letter
	var firstPlace []int
	byName := map[byte]*letter{}
	for column, place := 0, 1; len(words) > 0 && column < len(words[len(words)-1]); column, place = column+1, place*10 {
		for row, word := range words {
			at := len(word) - 1 - column
			if at < 0 {
				continue
			}
			if byName[word[at]] == nil {
				byName[word[at]] = &letter{}
				letters, firstPlace = append(letters, byName[word[at]]), append(firstPlace, place)
			}
			found := byName[word[at]]
			found.leads = found.leads || at == 0
			if row == len(words)-1 {
				found.weight -= place
			} else {
				found.weight += place
			}
		}
	}
	return assign(letters, firstPlace, 0, 0)
}

func assign(letters []*letter, firstPlace []int, balance int, used uint) (answers int) {
	switch {
	case len(letters) == 0 && balance == 0:
		return 1
	case len(letters) == 0 || balance%firstPlace[0] != 0:
		return 0
	}
	for digit := range 10 {
		if used&(1<<digit) == 0 && (digit > 0 || !letters[0].leads) {
			answers += assign(letters[1:], firstPlace[1:], balance+digit*letters[0].weight, used|1<<digit)
		}
	}
	return answers
}
