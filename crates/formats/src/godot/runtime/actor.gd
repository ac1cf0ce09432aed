## Someone who can be in the party.
class_name Actor
extends Resource

## Its number in the original game, which variables and message codes use.
@export var number: int = 0
@export var name: String = ""
## The name of a file in res://characters, without its ending.
@export var character: String = ""
## The name of a picture in res://faces, without its ending.
@export var face: String = ""
