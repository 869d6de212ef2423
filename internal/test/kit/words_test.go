package kit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestLadderLengths(t *testing.T) {
	t.Parallel()
	words := contentLines(t, "words.txt")
	ladders := append(contentLines(t, "ladders.txt"), "cold ugly", "cold cold", "cold xxxx", "cat cold")
	random := rand.New(rand.NewPCG(1, 2))
	for len(ladders) < 60 {
		if from, to := words[random.IntN(len(words))], words[random.IntN(len(words))]; len(from) == len(to) {
			ladders = append(ladders, from+" "+to)
		}
	}
	listed := map[string]bool{}
	for _, word := range words {
		listed[word] = true
	}
	for i, got := range ask[int](copyOfLab(t), "ladders.gd", ladders) {
		from, to, _ := strings.Cut(ladders[i], " ")
		if want := rungs(listed, from, to); got != want {
			t.Errorf("%s: %d rungs, want %d", ladders[i], got, want)
		}
	}
}

func rungs(listed map[string]bool, from, to string) int {
	seen := map[string]bool{from: true}
	for count, level := 0, []string{from}; len(level) > 0; count++ {
		if slices.Contains(level, to) {
			return count
		}
		var next []string
		for _, word := range level {
			for i := range len(word) * 26 {
				spelling := []byte(word)
				spelling[i/26] = byte('a' + i%26)
				if listed[string(spelling)] && !seen[string(spelling)] {
					seen[string(spelling)] = true
					next = append(next, string(spelling))
				}
			}
		}
		level = next
	}
	return -1
}

func TestAlphameticCounts(t *testing.T) {
	t.Parallel()
	sums := append(contentLines(t, "alphametics.txt"), "TWO+TWO=FOUR", "A+B=C", "A+A=A", "AB+C=AB", "ABC+D=E", "A+A+A+A+A+A+A+A+A+A+A+B=BCC")
	random := rand.New(rand.NewPCG(3, 4))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = byte('A' + random.IntN(6))
		}
		return string(letters)
	}
	for range 40 {
		sums = append(sums, fmt.Sprintf("%s+%s=%s", word(3), word(1+random.IntN(3)), word(3+random.IntN(2))))
	}
	for i, got := range ask[int](copyOfLab(t), "alphametics.gd", sums) {
		if want := countAnswers(sums[i]); got != want {
			t.Errorf("%s: %d answers, want %d", sums[i], got, want)
		}
	}
}

// countAnswers tries every assignment of digits, with no pruning.
func countAnswers(sum string) int {
	words := strings.FieldsFunc(sum, func(r rune) bool { return r == '+' || r == '=' })
	letters := slices.Compact(slices.Sorted(slices.Values([]byte(strings.Join(words, "")))))
	var digits [256]int
	var try func(index, used int) int
	try = func(index, used int) (count int) {
		if index == len(letters) {
			return addsUp(words, &digits)
		}
		for digit := range 10 {
			if used>>digit&1 == 0 {
				digits[letters[index]] = digit
				count += try(index+1, used|1<<digit)
			}
		}
		return count
	}
	return try(0, 0)
}

func addsUp(words []string, digits *[256]int) int {
	total, number := 0, 0
	for _, word := range words {
		if len(word) > 1 && digits[word[0]] == 0 {
			return 0
		}
		total, number = total+number, 0
		for i := range len(word) {
			number = number*10 + digits[word[i]]
		}
	}
	if total != number {
		return 0
	}
	return 1
}

func TestPuzzleOption(t *testing.T) {
	t.Parallel()
	lab := copyOfLab(t)
	one := lab.run("tests/verify_alphametics.gd", "--puzzle", "i + bb = ill")
	one.wantClean(t)
	one.wantText(t, " has 1 answer\n")
	lab.run("tests/verify_alphametics.gd", "--puzzle", "A+B=C").wantText(t, " has 32 answers\n", "TEST: FAIL - 1 of")
}
