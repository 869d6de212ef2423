package played

import "testing"

func TestAnswersAreCountedNotStored(t *testing.T) {
	for sum, want := range map[string]int{"SEND+MORE=MONEY": 1, "TWO+TWO=FOUR": 7, "A+A=B": 4, "AB+AB=AB": 0} {
		if got := countAnswers(sum); got != want {
			t.Errorf("%s has %d answers, want %d", sum, got, want)
		}
	}
}
