extends SceneTree
# Solves the sum in GDGATE_SUM from scratch, column by column, and passes only if it has exactly
# one answer. It runs under the project's own warnings, any of which may be an error.

var sum_words: PackedStringArray
var digit_of: Dictionary = {}
var answers_found: int = 0
var answers_wrong: int = 0


func _initialize() -> void:
	sum_words = OS.get_environment("GDGATE_SUM").replace("=", "+").split("+")
	_fill(0, 0, 0, 0)
	print(answers_found, " answer" if answers_found == 1 else " answers")
	print("ALPHAMETIC TEST: ", "PASS" if answers_found == 1 and answers_wrong == 0 else "FAIL")
	quit()


# Gives a digit to the letter at one row of one column. The last row is the total.
func _fill(column: int, row: int, carried: int, used_digits: int) -> void:
	var total_row: int = sum_words.size() - 1
	if column == sum_words[total_row].length():
		if carried == 0:
			_count_answer()
		return
	var place: int = sum_words[row].length() - 1 - column
	if place < 0:
		_fill(column, row + 1, carried, used_digits)
		return
	var letter: String = sum_words[row][place]
	var known: int = digit_of.get(letter, -1)
	var digit: int = 1 if place == 0 else 0
	while digit < 10:
		if digit == known or (known < 0 and used_digits & (1 << digit) == 0):
			digit_of[letter] = digit
			if row < total_row:
				_fill(column, row + 1, carried + digit, used_digits | (1 << digit))
			elif digit == carried % 10:
				_fill(column + 1, 0, int(carried / 10.0), used_digits | (1 << digit))
		digit += 1
	digit_of[letter] = known


# Checks an answer by arithmetic, not by the search that found it.
func _count_answer() -> void:
	var balance: int = -_value_of(sum_words[sum_words.size() - 1])
	var row: int = 0
	while row < sum_words.size() - 1:
		balance += _value_of(sum_words[row])
		row += 1
	answers_found += 1
	if balance != 0:
		answers_wrong += 1


func _value_of(sum_word: String) -> int:
	var number: int = 0
	var place: int = 0
	while place < sum_word.length():
		var digit: int = digit_of[sum_word[place]]
		number = number * 10 + digit
		place += 1
	return number
