// Fades the legs of someone who stands in a bush.
shader_type canvas_item;

// The y at which the bush starts, in the sprite's own pixels.
uniform float top = 0.0;

varying float y;

void vertex() {
	y = VERTEX.y;
}

void fragment() {
	COLOR.a *= y > top ? 0.5 : 1.0;
}
