## Runs the pages that res://rows.json lists, each in a new game, and writes what came of them to res://outcomes.json.
extends Node


func _ready() -> void:
	var game: Node = get_node("/root/Game")
	game.set_script(load(get_script().resource_path.get_base_dir().path_join("recorder.gd")))
	var outcomes: Array[Dictionary] = []
	for row: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://rows.json")):
		game.reset()
		game.lines.clear()
		game.given.clear()
		game.answers = row.choices
		game.last_transfer = null
		var run: EventScript = EventScript.spawn(load(row.script), self)
		var own: SelfSwitches = run.self_switches
		await run.perform("page_%d" % row.page)
		outcomes.append({
			"choices": game.given.duplicate(),
			"lines": Array(game.lines).map(func(line: String) -> String: return line.to_utf8_buffer().hex_encode()),
			"switches": _held(game.switches).keys(),
			"self_switches": ["A", "B", "C", "D"].filter(func(it: String) -> bool: return own.get(it.to_lower())),
			"variables": _held(game.variables),
			"gold": game.gold,
			"items": _items(Item.Kind.ITEM),
			"weapons": _items(Item.Kind.WEAPON),
			"armours": _items(Item.Kind.ARMOUR),
			"transfer": game.last_transfer,
		})
	FileAccess.open("res://outcomes.json", FileAccess.WRITE).store_string(JSON.stringify(outcomes))
	get_tree().quit()


func _held(slots: Slots) -> Dictionary:
	var numbers: Array = slots._names.keys() + slots._unnamed.keys()
	numbers.sort()
	var held: Dictionary = {}
	for number: int in numbers:
		if slots.at(number):
			held[number] = slots.at(number)
	return held


func _items(kind: Item.Kind) -> Dictionary:
	var held: Dictionary = {}
	for item: Item in Game.items:
		if item.kind == kind:
			held[item.number] = Game.count(item)
	return held
