extends "res://shop/page.gd"


# A slow load, which a run at full speed would outrun.
static func _static_init():
	OS.delay_msec(300)


func _ready():
	var field = put(LineEdit.new(), Rect2(10, 10, 200, 30), {"name": "NameField", "placeholder_text": "Your name"})
	field.text_changed.connect(func(text): Purse.buyer = text)
	var gold = put(Label.new(), Rect2(300, 10, 100, 30), {"name": "Gold", "text": str(Purse.gold)})
	Purse.paid.connect(func(_price): gold.text = str(Purse.gold))
	var ware = put(PanelContainer.new(), Rect2(10, 100, 100, 40))
	put(Label.new(), Rect2(), {"text": "Sword"}, ware)
	ware.set_drag_forwarding(func(_at): return 10, Callable(), Callable())
	var bag = put(Panel.new(), Rect2(300, 200, 100, 100), {"name": "Bag"})
	bag.set_drag_forwarding(Callable(), func(_at, _data): return true, func(_at, price): Purse.pay(price))
	button("Tip", Rect2(10, 200, 100, 40)).pressed.connect(Purse.pay.bind(1))
	button("Break", Rect2(10, 300, 100, 40)).pressed.connect(func(): print(heard[Purse.gold]))
