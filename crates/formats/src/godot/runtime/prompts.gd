## [code]Game.ask[/code]: the questions that stand in for RPG Maker's battles, shops and other screens.
class_name Prompts
extends Node

enum Battle { WON, ESCAPED, LOST }

## In the order of the codes that [method key] takes.
const KEYS: Array[StringName] = [&"ui_down", &"ui_left", &"ui_right", &"ui_up", &"ui_accept", &"ui_cancel"]


func number(digits: int) -> int:
	return (await Game.dialogue.type("", "0", clampi(digits, 1, 9))).to_int()


func actor_name(actor: Actor) -> void:
	var typed: String = await Game.dialogue.type("Type a name, and press Enter.", Game.name_of(actor))
	if typed.strip_edges():
		Game.names[actor] = typed.strip_edges()


## Returns the number of one of the party's items, or 0 for none.
func item() -> int:
	var held: Array = Game.items.keys().filter(func(one: Item) -> bool: return one.kind == Item.Kind.ITEM)
	var picked: int = await _pick("", held.map(func(one: Item) -> String: return one.name), "Nothing")
	return held[picked].number if picked < held.size() else 0


## Returns the code of a key that is down, or 0. A key whose code is 0 does not count.
func held_key(codes: Array[int]) -> int:
	for index: int in KEYS.size():
		if codes[index] and Input.is_action_pressed(KEYS[index]):
			return codes[index]
	return 0


## Waits for one of the keys of [method held_key].
func key(codes: Array[int]) -> int:
	while codes.max() > 0:
		await Game.ticked
		for index: int in KEYS.size():
			if codes[index] and Input.is_action_just_pressed(KEYS[index]):
				return codes[index]
	return 0


## Asks how a battle ends. Replace this with your own battles.
func battle(troop: String, can_escape: bool = false, can_lose: bool = false) -> Battle:
	var endings: Array[String] = ["Win", "Escape", "Lose"]
	if not can_escape:
		endings.erase("Escape")
	var question: String = "A battle with %s! How does it end?" % troop
	match endings[await Game.dialogue.choose(endings, Game.NO_CANCEL, question)]:
		"Escape":
			return Battle.ESCAPED
		"Lose" when can_lose:
			return Battle.LOST
		"Lose":
			await game_over()
	return Battle.WON


func game_over() -> void:
	if await Game.dialogue.choose(["Go on", "Start again"], Game.NO_CANCEL, "Game over") == 1:
		await Game.return_to_title()


## Returns whether anything was bought or sold. [param prices] has the shop's own price for an [Item].
func shop(wares: Array[Item], buys_back: bool = true, prices: Dictionary = {}) -> bool:
	var has_traded: bool = false
	var picked: int = 0
	while true:
		var labels: Array = wares.map(func(ware: Item) -> String: return _label(ware, prices.get(ware, ware.price)))
		picked = await _pick(_purse(), labels + (["Sell"] if buys_back else []), "Leave", picked)
		if picked == wares.size() and buys_back:
			has_traded = await _sell() or has_traded
			continue
		if picked >= wares.size():
			break
		var price: int = prices.get(wares[picked], wares[picked].price)
		if price > Game.gold or Game.count(wares[picked]) == Game.MOST_ITEMS:
			await Game.dialogue.say("That costs too much." if price > Game.gold else "You cannot carry more.")
		else:
			Game.gold -= price
			Game.give(wares[picked])
			has_traded = true
	return has_traded


## Returns whether the party pays and stays.
func inn(price: int) -> bool:
	var question: String = "A night costs %d %s. %s" % [price, Rules.CURRENCY, _purse()]
	var offers: Array = ["Stay"] if price <= Game.gold else []
	var stays: bool = price == 0 or await _pick(question, offers, "Leave") < offers.size()
	if stays:
		Game.gold -= price
	return stays


func _sell() -> bool:
	var has_sold: bool = false
	while true:
		var held: Array = Game.items.keys().filter(func(one: Item) -> bool: return one.price > 0)
		var labels: Array = held.map(func(one: Item) -> String: return _label(one, one.price >> 1))
		var picked: int = await _pick(_purse(), labels, "Back")
		if picked == held.size():
			break
		Game.gold += held[picked].price >> 1
		Game.take(held[picked])
		has_sold = true
	return has_sold


## Offers a list with one more choice at its end, which the cancel key also takes.
func _pick(question: String, labels: Array, last: String, selected: int = 0) -> int:
	var choices: Array[String] = []
	choices.assign(labels + [last])
	return await Game.dialogue.choose(choices, labels.size(), question, selected)


func _label(ware: Item, price: int) -> String:
	var held: String = "   (you have %d)" % Game.count(ware) if Game.has(ware) else ""
	return "%s   %d %s%s" % [ware.name, price, Rules.CURRENCY, held]


func _purse() -> String:
	return "You have %d %s." % [Game.gold, Rules.CURRENCY]
