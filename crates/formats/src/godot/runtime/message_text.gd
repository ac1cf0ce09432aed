## Reads RPG Maker's codes in a message, such as \C[2] for a colour and \N[1] for an actor's name.
##
## The text is never read as BBCode, so it may hold anything.
class_name MessageText
extends RefCounted

const SPEAKER: String = r"\\n[lcrdt]{0,2}[1-5]?<(?<speaker>[^<>]*)>|\\(?:name|nm|nb|xn|dxn)\[(?<named>[^\]]*)\]"
const CODE: String = r"\\(?<code>[a-z]+)\[(?<argument>(?:[^\[\]]|\[[^\]]*\])*)\]"
const TAG: String = r"</?(?<tag>b|i|u|s|br|line ?break|(?:no)?wordwrap|left|center|right|a[clr]|c[23]?|f[ns]|icon|color|o|outln2?)(?:=[^<>]*)?/?>"
const SIGN: String = r"\\(?<sign>[$.|^!><{}_*\\])"

## Each piece is a text and its colour.
var pieces: Array[Array] = []
var speaker: String = ""

var _colour: Color = Rules.TEXT_COLOURS[0]
var _pattern: RegEx = RegEx.create_from_string(
	"(?i)" + "|".join([SPEAKER, CODE, TAG, SIGN, r"\\(?<bare>%s)" % Rules.BARE_CODES])
)


func _init(text: String) -> void:
	var end: int = 0
	for found: RegExMatch in _pattern.search_all(text):
		_write(text.substr(end, found.get_start() - end))
		end = found.get_end()
		_take(found)
	_write(text.substr(end))


## The text without its codes.
static func plain(text: String) -> String:
	return "".join(MessageText.new(text).pieces.map(func(piece: Array) -> String: return piece[0]))


func _write(text: String) -> void:
	if text:
		pieces.append([text, _colour])


func _take(found: RegExMatch) -> void:
	speaker += found.get_string("speaker") + found.get_string("named")
	var argument: String = found.get_string("argument")
	var number: int = plain(argument).left(9).to_int() if argument else 0
	var code: String = found.get_string("code") + found.get_string("sign") + found.get_string("bare")
	match code.to_lower():
		"\\":
			_write("\\")
		"_":
			_write(" ")
		"c":
			_colour = Rules.TEXT_COLOURS[number if number > 0 and number < Rules.TEXT_COLOURS.size() else 0]
		"v":
			_write(str(Game.variables.at(number)))
		"n" when argument.is_empty():
			_write("\n")
		"n" when number > 0:
			_write(Game.name_of(Game.actor_numbered(number)))
		"n", "p", "pn":
			_write(Game.name_of(Game.actor_numbered(Game.member(maxi(number - 1, 0)))))
		"g" when Rules.G_IS_CURRENCY:
			_write(Rules.CURRENCY)
		"ni", "ii", "nw", "iw", "na", "ia":
			var item: Item = Game.item_numbered(number, "iwa".find(code.to_lower()[1]) as Item.Kind)
			_write(item.name if item else argument)
	if found.get_string("tag").to_lower() in ["br", "line break", "linebreak"]:
		_write("\n")
