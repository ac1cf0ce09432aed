## How an event looks, moves and starts while it has this page.
class_name EventPage
extends Resource

enum Trigger { ACTION_KEY, PLAYER_TOUCH, EVENT_TOUCH, AUTORUN, PARALLEL }
enum Wander { STAYS, RANDOM, APPROACHES, FLEES, PACES_ACROSS, PACES_ALONG, ROUTE }

@export var trigger: Trigger = Trigger.ACTION_KEY

@export_group("Look")
@export var frames: SpriteFrames
@export_enum("Down", "Left", "Right", "Up") var facing: int = 0
## The frame of its walk that it stands in, as a chest or a door does.
@export var pose: int = 0
@export_range(0.0, 1.0) var opacity: float = 1.0
@export var blend: CanvasItemMaterial.BlendMode = CanvasItemMaterial.BLEND_MODE_MIX
@export var priority: Character.Priority = Character.Priority.BELOW

@export_group("Passage")
## Whether it stands in the hero's way.
@export var solid: bool = false
## Whether it walks through walls and people, and they through it.
@export var through: bool = false
## Whether it is a tile that decides the passage of its cell, as a bridge does.
@export var is_floor: bool = false
@export_flags("Down", "Left", "Right", "Up") var closed_sides: int = 0

@export_group("Movement")
## With a route, the event's script has a function such as [code]route_1[/code].
@export var wander: Wander = Wander.STAYS
@export_flags("Repeats", "Skips blocked steps") var route_options: int = 0
@export_range(1, 6) var speed: int = 3
@export_range(1, 8) var frequency: int = 3
@export var animates_walking: bool = true
@export var animates_standing: bool = false
@export var keeps_facing: bool = false
