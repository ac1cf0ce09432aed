## Steps that a character takes one after another.
class_name Route
extends RefCounted

const REPEATS: int = 1
## A step that is blocked is left out, rather than tried again.
const SKIPS_BLOCKED: int = 2
## A blocked step is given up after this many frames, so that no script waits for ever.
const PATIENCE: int = 180

var options: int
var is_over: bool = false

var _steps: Array[Step]
var _index: int = 0
var _done: int = 0
var _tries: int = 0


func _init(steps: Array[Step], route_options: int = 0) -> void:
	_steps = steps
	options = route_options


## Has [param who] try the next step. A character that [param persists] never gives one up.
func advance(who: Character, persists: bool = false) -> void:
	if _index == _steps.size() and options & REPEATS:
		_index = 0
	if _index == _steps.size():
		is_over = true
		return
	var step: Step = _steps[_index]
	# Only a step that can be blocked answers with a bool.
	var is_blocked: bool = is_same(step.action.call(who), false)
	_tries += 1
	if is_blocked and not options & SKIPS_BLOCKED and (persists or _tries < PATIENCE):
		return
	_tries = 0
	_done += 1
	if _done >= step.count:
		_done = 0
		_index += 1
