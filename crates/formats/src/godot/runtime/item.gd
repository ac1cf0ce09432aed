## An item, a weapon or a piece of armour.
class_name Item
extends Resource

enum Kind { ITEM, WEAPON, ARMOUR }

@export var kind: Kind = Kind.ITEM
## Its number among those of its kind, which variables can hold.
@export var number: int = 0
@export var name: String = ""
@export_multiline var description: String = ""
@export var price: int = 0
