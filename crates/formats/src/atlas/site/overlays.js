// Places markers and names so that they do not cover each other.
/* global place */
/* exported arrange */
"use strict";

/** The screen is divided into squares of this side, which are either taken or free. */
const SQUARE = 6;

/**
 * A marker that would cover another shrinks to a dot. A label goes on the first side that is free, or is left out.
 * @param {Scene} scene
 * @param {number} zoom
 */
function arrange({ overlays, view }, zoom) {
  const taken = new Set();
  const claim = (x, y, width, height) => {
    const squares = [];
    for (let across = Math.round(x / SQUARE); across < Math.round((x + width) / SQUARE); across++) {
      for (let down = Math.round(y / SQUARE); down < Math.round((y + height) / SQUARE); down++) squares.push(`${across} ${down}`);
    }
    if (squares.some((square) => taken.has(square))) return false;
    for (const square of squares) taken.add(square);
    return true;
  };
  const labelled = [];
  for (const { node, at, size = [], label, marker, hovers } of overlays.filter(({ node }) => !node.hidden)) {
    place(node, [...at, ...size], zoom);
    const [x, y] = [(at[0] + (size[0] ?? 0) / 2) * zoom, at[1] * zoom - (hovers ? 10 : 0)];
    const hasRoom = marker ? claim(x - 10, y - 10, 20, 20) : size[0] * zoom > 36;
    node.classList.toggle("dot", Boolean(marker) && !hasRoom);
    delete node.dataset.side;
    if (label && hasRoom) labelled.push({ node, x, y, label, marker, hovers });
  }
  for (const { node, x, y, label, marker, hovers } of labelled) {
    // Measuring each label would lay the page out again and again, so its width is estimated.
    const width = Math.min([...label].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 12 : 7), 12), 170);
    const corners = { above: [-width / 2, marker ? -35 : -21], below: [-width / 2, 16], right: [16, -10], left: [-16 - width, -10] };
    const sides = !marker ? ["above"] : hovers ? ["above", "right", "left", "below"] : ["below", "above", "right", "left"];
    // A label at the map's edge goes inwards, since the window may end there.
    if (marker && x - width / 2 < view[0] * zoom) sides.unshift("right");
    if (marker && x + width / 2 > (view[0] + view[2]) * zoom) sides.unshift("left");
    const side = sides.find((side) => claim(x + corners[side][0], y + corners[side][1], width, 20));
    if (side) node.dataset.side = side;
  }
}
