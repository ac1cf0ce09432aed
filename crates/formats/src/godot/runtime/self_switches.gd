## The switches that each event has for itself.
class_name SelfSwitches
extends RefCounted

var a: bool = false
var b: bool = false
var c: bool = false
var d: bool = false
