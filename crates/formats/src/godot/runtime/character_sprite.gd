## A character's picture. It stands on the bottom edge of its cell, and is sorted by its feet.
##
## The frames have animations such as "stand_down" and "walk_left", and may have the metadata "lift", "depth" and
## "bush_depth" in pixels.
class_name CharacterSprite
extends AnimatedSprite2D

const WAY_NAMES: Array[String] = ["down", "left", "right", "up"]

## It is null for someone who has no picture.
var frames: SpriteFrames
var blend: CanvasItemMaterial.BlendMode = CanvasItemMaterial.BLEND_MODE_MIX
var is_in_bush: bool = false
## How far the feet are below the character's position.
var feet: float = 0.0

var _shown: Array = []


## Shows a frame of the walk, which wraps round. With 0 it stands.
func show_pose(facing: Vector2i, stride: int, height: float) -> void:
	var wanted: Array = [frames, facing, stride, height, blend, is_in_bush, feet]
	if wanted == _shown:
		return
	_shown = wanted
	sprite_frames = frames if frames else SpriteFrames.new()
	if frames == null:
		return
	var way: String = WAY_NAMES[Character.WAYS.find(facing)]
	var choices: Array[String] = ["stand_" + way, "walk_" + way, frames.get_animation_names()[0]]
	if stride > 0:
		choices.push_front("walk_" + way)
	animation = choices.filter(frames.has_animation)[0]
	frame = stride % frames.get_frame_count(animation)
	var size: Vector2 = frames.get_frame_texture(animation, frame).get_size()
	var depth: int = frames.get_meta("depth", 0)
	position.y = feet - frames.get_meta("lift", 0) + depth
	offset = Vector2(-floorf(size.x / 2.0), -size.y - depth - roundf(height))
	material = _material(-depth - frames.get_meta("bush_depth", 0))


func _material(bush_top: float) -> Material:
	if blend != CanvasItemMaterial.BLEND_MODE_MIX:
		var blended: CanvasItemMaterial = CanvasItemMaterial.new()
		blended.blend_mode = blend
		return blended
	if not is_in_bush:
		return null
	var sunk: ShaderMaterial = ShaderMaterial.new()
	sunk.shader = load("res://events/bush.gdshader")
	sunk.set_shader_parameter("top", bush_top)
	return sunk
