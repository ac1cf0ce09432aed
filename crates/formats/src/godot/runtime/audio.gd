## Plays music and sounds by name from res://audio. One that is not there is silent.
class_name Audio
extends Node

const FOLDER: String = "res://audio"
## The folders of each kind: first that of RPG Maker XP and later, then that of 2000 and 2003.
const MUSIC: Array[String] = ["bgm", "music"]
const AMBIENCE: Array[String] = ["bgs", "sound"]
const JINGLES: Array[String] = ["me", "music"]
const SOUNDS: Array[String] = ["se", "sound"]
const ENDINGS: Array[String] = ["ogg", "mp3", "wav"]

var music: AudioStreamPlayer = AudioStreamPlayer.new()
var ambience: AudioStreamPlayer = AudioStreamPlayer.new()
var jingle: AudioStreamPlayer = AudioStreamPlayer.new()
var sounds: Node = Node.new()

## The path of each file by its folder and name in lower case, since games spell them as they like.
var _paths: Dictionary = {}


func _init() -> void:
	for part: Node in [music, ambience, jingle, sounds]:
		add_child(part)
	music.finished.connect(music.play)
	ambience.finished.connect(ambience.play)
	jingle.finished.connect(stop_jingle)
	if DirAccess.dir_exists_absolute(FOLDER):
		_list(FOLDER)


## Volume and pitch are in percent.
func play_music(title: String, volume: int = 100, pitch: int = 100) -> void:
	_play(music, _find(MUSIC, title), volume, pitch)


func play_ambience(title: String, volume: int = 100, pitch: int = 100) -> void:
	_play(ambience, _find(AMBIENCE, title), volume, pitch)


## The music pauses for a jingle.
func play_jingle(title: String, volume: int = 100, pitch: int = 100) -> void:
	_play(jingle, _find(JINGLES, title), volume, pitch)
	music.stream_paused = jingle.playing


func play_sound(title: String, volume: int = 100, pitch: int = 100) -> void:
	var stream: AudioStream = _find(SOUNDS, title)
	if stream:
		var player: AudioStreamPlayer = AudioStreamPlayer.new()
		sounds.add_child(player)
		player.finished.connect(player.queue_free)
		_play(player, stream, volume, pitch)


func stop_music() -> void:
	music.stream = null


func stop_ambience() -> void:
	ambience.stream = null


func stop_jingle() -> void:
	jingle.stream = null
	music.stream_paused = false


func stop_sound() -> void:
	for player: Node in sounds.get_children():
		player.queue_free()


func stop_all() -> void:
	for stop: Callable in [stop_music, stop_ambience, stop_jingle, stop_sound]:
		stop.call()


## What is already playing goes on.
func _play(player: AudioStreamPlayer, stream: AudioStream, volume: int, pitch: int) -> void:
	player.volume_db = linear_to_db(maxi(volume, 1) / 100.0)
	player.pitch_scale = maxi(pitch, 1) / 100.0
	if stream != player.stream:
		player.stream = stream
		if stream:
			player.play()


func _find(folders: Array[String], title: String) -> AudioStream:
	for folder: String in folders:
		var path: String = _paths.get(folder.path_join(title).to_lower(), "")
		if path and ResourceLoader.exists(path):
			return load(path)
	return null


func _list(folder: String) -> void:
	for inner: String in DirAccess.get_directories_at(folder):
		_list(folder.path_join(inner))
	for file: String in DirAccess.get_files_at(folder):
		# An exported game has only the .import file of each sound.
		var path: String = folder.path_join(file.trim_suffix(".import"))
		if path.get_extension().to_lower() in ENDINGS:
			var key: String = path.get_basename().to_lower()
			# The game's own folder may have been copied into res://audio, rather than over it.
			_paths[key.trim_prefix(FOLDER + "/").trim_prefix("audio/")] = path
