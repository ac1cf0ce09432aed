## A figure that walks by the arrow keys, with a camera on it. Replace it with your own player.
extends CharacterBody2D

@export var cells_a_second: float = 5.0
## About how many rows of cells the camera shows.
@export var rows_in_view: float = 13.0

var _side: float = 32.0
var _facing: Vector2 = Vector2.DOWN

@onready var _figure: Node2D = $Figure


func _ready() -> void:
	_figure.draw.connect(_draw_figure)


func _physics_process(_delta: float) -> void:
	var direction: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = direction * cells_a_second * _side
	move_and_slide()
	if direction != Vector2.ZERO and direction != _facing:
		_facing = direction
		_figure.queue_redraw()


## From its middle to just past its front.
func reach() -> Vector2:
	return _facing * _side * 0.45


## Takes its size from a map's cells, and keeps the camera inside the map.
func fit(cell: Vector2, map: Vector2) -> void:
	_side = minf(cell.x, cell.y)
	($Shape.shape as CircleShape2D).radius = _side * 0.3
	# The figure is sorted by its feet, which are on the bottom edge of its cell.
	_figure.position.y = cell.y / 2.0
	_figure.queue_redraw()
	var camera: Camera2D = $Camera
	var window: Vector2 = get_viewport_rect().size
	camera.zoom = Vector2.ONE * maxf(1.0, roundf(window.y / (rows_in_view * cell.y)))
	var spare: Vector2 = (window / camera.zoom - map).max(Vector2.ZERO) / 2.0
	camera.limit_left = floori(-spare.x)
	camera.limit_top = floori(-spare.y)
	camera.limit_right = ceili(map.x + spare.x)
	camera.limit_bottom = ceili(map.y + spare.y)


func _draw_figure() -> void:
	var unit: float = _side / 16.0
	var head: Vector2 = Vector2(0, -14) * unit
	_figure.draw_rect(Rect2(Vector2(-5, -11) * unit, Vector2(10, 9) * unit), Color.BLACK)
	_figure.draw_rect(Rect2(Vector2(-4, -10) * unit, Vector2(8, 7) * unit), Color.CRIMSON)
	_figure.draw_circle(head, 5 * unit, Color.BLACK)
	_figure.draw_circle(head, 4 * unit, Color.BISQUE if _facing.y > -0.9 else Color.SADDLE_BROWN)
	if _facing.y > -0.9:
		for eye: float in [-1.5, 1.5]:
			_figure.draw_circle(head + Vector2(eye + _facing.x * 1.5, 0) * unit, 0.7 * unit, Color.BLACK)
