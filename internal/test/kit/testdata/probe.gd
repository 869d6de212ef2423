extends SceneTree
## Answers each question in questions.json, and prints the answers as JSON.


func _initialize() -> void:
	quit()
	var questions: Array = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	print(JSON.stringify(questions.map(Callable(self, "answer"))))
