## Everything that a game remembers. The autoload [code]Game[/code] inherits it.
class_name GameState
extends Node

const MOST_ITEMS: int = 99

var switches: Switches
var variables: Variables
var gold: int = 0:
	set(value):
		gold = clampi(value, 0, Rules.MOST_GOLD)
## How many the party has of each [Item].
var items: Dictionary = {}
## The hero is the first.
var party: Array[Actor] = []
var steps: int = 0
## The names and characters that scripts gave to an [Actor], in place of its own.
var names: Dictionary = {}
var characters: Dictionary = {}

var _self_switches: Dictionary = {}


func reset() -> void:
	switches = Switches.new()
	variables = Variables.new()
	gold = 0
	steps = 0
	party = Actors.first_party()
	for table: Dictionary in [items, names, characters, _self_switches]:
		table.clear()


func self_switches_of(map: int, event: int) -> SelfSwitches:
	return _self_switches.get_or_add(Vector2i(map, event), SelfSwitches.new())


func give(item: Item, amount: int = 1) -> void:
	var total: int = clampi(count(item) + amount, 0, MOST_ITEMS)
	if item and total > 0:
		items[item] = total
	else:
		items.erase(item)


func take(item: Item, amount: int = 1) -> void:
	give(item, -amount)


func count(item: Item) -> int:
	return items.get(item, 0)


func has(item: Item) -> bool:
	return count(item) > 0


func join(actor: Actor) -> void:
	if actor and actor not in party and party.size() < Rules.LARGEST_PARTY:
		party.append(actor)


func leave(actor: Actor) -> void:
	if actor:
		party.erase(actor)


## The number of the actor at a position in the party, from 0. It is 0 where there is nobody.
func member(position: int) -> int:
	return party[position].number if position >= 0 and position < party.size() else 0


func name_of(actor: Actor) -> String:
	return names.get(actor, actor.name) if actor else ""


func item_numbered(number: int, kind: Item.Kind = Item.Kind.ITEM) -> Item:
	for item: Item in Items.ALL:
		if item.number == number and item.kind == kind:
			return item
	return null


func actor_numbered(number: int) -> Actor:
	for actor: Actor in Actors.ALL:
		if actor.number == number:
			return actor
	return null


## Divides as the game's engine does.
func divide(value: int, by: int) -> int:
	if by == 0:
		return value if Rules.DIVISION_BY_ZERO_IS_SKIPPED else 0
	var exact: float = float(value) / by
	return floori(exact) if Rules.DIVISION_ROUNDS_DOWN else int(exact)


func remainder(value: int, by: int) -> int:
	if by == 0:
		return value if Rules.REMAINDER_BY_ZERO_IS_SKIPPED else 0
	return posmod(value, by) if Rules.REMAINDER_HAS_SIGN_OF_DIVISOR else value % by
