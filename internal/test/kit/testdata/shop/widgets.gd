extends "res://shop/page.gd"


func _ready():
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("KEY_HELLO", "Bonjour")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	button("KEY_HELLO", Rect2(0, 0, 100, 30)).tooltip_text = "Greets"
	put(RichTextLabel.new(), Rect2(110, 0, 150, 30), {"bbcode_enabled": true, "text": "[b]Rich[/b]  words"})
	button("Off", Rect2(270, 0, 60, 30)).disabled = true
	button("Under", Rect2(340, 0, 60, 30))
	put(ColorRect.new(), Rect2(335, 0, 70, 40), {"name": "Shade"})
	button("Unseen", Rect2(410, 0, 60, 30)).hide()
	button("Away", Rect2(-500, 0, 60, 30))
	var pulsing = button("Pulse", Rect2(480, 0, 80, 30))
	var tween = create_tween().set_loops()
	tween.tween_property(pulsing, "scale", Vector2(1.1, 1.1), 0.3)
	tween.tween_property(pulsing, "scale", Vector2.ONE, 0.3)
	for side in ["Left", "Right"]:
		var box = put(VBoxContainer.new(), Rect2(600 if side == "Left" else 700, 0, 80, 30), {"name": side})
		button("Twin", Rect2(), box).pressed.connect(func(): hear(side))
		box.add_to_group("sides")
	_lists()
	_menus()
	_viewport()


func _lists():
	var tabs = put(TabContainer.new(), Rect2(0, 50, 200, 100))
	for title in ["Arms", "Food"]:
		button("In " + title, Rect2(), put(VBoxContainer.new(), Rect2(), {"name": title + "Page"}, tabs))
		tabs.set_tab_title(tabs.get_tab_count() - 1, title)
	var list = put(ItemList.new(), Rect2(210, 50, 150, 100), {"name": "List"})
	var tree = put(Tree.new(), Rect2(370, 50, 150, 100), {"name": "Tree"})
	var top = tree.create_item()
	var column = put(VBoxContainer.new(), Rect2(), {}, put(ScrollContainer.new(), Rect2(530, 50, 150, 100), {"name": "Scroller"}))
	for index in 30:
		list.add_item("Item %d" % index)
		tree.create_item(top).set_text(0, "Row %d" % index)
		button("Deep %d" % index, Rect2(), column)
	list.item_selected.connect(func(index): hear(list.get_item_text(index)))
	list.item_activated.connect(func(index): hear("open %d" % index))
	list.item_clicked.connect(func(index, _at, which): if which == MOUSE_BUTTON_RIGHT: hear("menu %d" % index))
	tree.item_selected.connect(func(): hear(tree.get_selected().get_text(0)))
	put(HSlider.new(), Rect2(700, 50, 200, 20), {"name": "Volume", "step": 25})
	put(TextEdit.new(), Rect2(700, 80, 200, 80), {"name": "Notes", "text": "a\nb"})


func _menus():
	var choice = put(OptionButton.new(), Rect2(0, 200, 120, 30), {"name": "Level"})
	for index in 40:
		choice.add_item("Level %d" % index)
	var bar = put(MenuBar.new(), Rect2(150, 200, 300, 30), {"prefer_global_menu": false})
	for title in ["File", "A long title", "Edit"]:
		var menu = put(PopupMenu.new(), Rect2(), {"name": title}, bar)
		menu.add_item(title + " one")
		menu.add_separator()
		menu.add_check_item(title + " two")
		menu.index_pressed.connect(func(index): hear(menu.get_item_text(index)))
		var more = put(PopupMenu.new(), Rect2(), {"name": "More"}, menu)
		more.add_item("Inner")
		more.index_pressed.connect(func(_index): hear("Inner"))
		menu.add_submenu_item("More", "More")
	var dialog = put(ConfirmationDialog.new(), Rect2(), {"name": "Sure", "dialog_text": "Really?"})
	dialog.confirmed.connect(hear.bind("confirmed"))
	button("Ask", Rect2(500, 200, 60, 30)).pressed.connect(dialog.popup_centered)


func _viewport():
	var frame = put(SubViewportContainer.new(), Rect2(700, 400, 300, 200), {"stretch": true, "stretch_shrink": 2})
	button("Inside", Rect2(60, 50, 60, 30), put(SubViewport.new(), Rect2(), {}, frame))
