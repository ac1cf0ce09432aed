// What the stage shows for a map, and for the world.
/* global ATLAS, MAPS, KINDS, Sheet, el, svg, badge, href, rgb */
/* exported mapScene, worldScene, showKinds */
"use strict";

/** Markers of these kinds lie on their place. The others hover over it, so that the figure stays in sight. */
const LYING = ["door", "text", "pin", "object"];

/** @type {(map: GameMap, marker: Marker) => Overlay} */
function markerOverlay(map, marker) {
  const [kind] = marker.kinds;
  const [door] = marker.doors ?? [];
  const leadsOn = kind === "door" && door.map && marker.doors.every((other) => other.map === door.map);
  const target = leadsOn ? { map: door.map, at: door.at } : { map: map.key, marker: marker.id };
  // The keyboard reaches markers through the list beside the map, which is in a useful order.
  const ariaLabel = `${KINDS.get(kind).one}${leadsOn ? " to" : ":"} ${marker.label}`;
  const node = el("a.marker", { href: href(target), tabIndex: -1, draggable: false, ariaLabel }, badge(kind), el("span.label", { dir: "auto" }, marker.label));
  const label = kind === "text" || marker.label.startsWith("“") ? "" : marker.label;
  const hovers = !LYING.includes(kind);
  node.classList.toggle("hovers", hovers);
  return { node, marker, label, hovers, at: [marker.at[0], marker.at[1] - (hovers ? map.tile * 0.6 : 0)] };
}

/** @type {(note: Note) => HTMLElement} */
function textNote({ corners: [[x, y]], size, degrees, colour, opacity, text, style }) {
  const node = el("div.note", { dir: "auto" }, text);
  const halo = 2 * colour[0] + 5 * colour[1] + colour[2] < 900 ? "#fffc" : "#000c";
  Object.assign(node.style, style, { color: rgb(colour), opacity, textShadow: `0 0 2px ${halo}, 0 0 4px ${halo}` });
  Object.assign(node.style, { width: `${size[0]}px`, height: `${size[1]}px`, transform: `translate(${x}px, ${y}px) rotate(${degrees}deg)` });
  return node;
}

/** @type {(note: Note) => SVGElement} */
function shapeNote({ corners = [], colour, opacity, isClosed }) {
  return svg(isClosed ? "polygon" : "polyline", { points: corners.join(" "), color: rgb(colour), opacity });
}

/** @type {(map: GameMap) => Scene} */
function mapScene(map) {
  const { key, area, tile, markers = [], notes = [] } = map;
  const overlays = markers.map((marker) => markerOverlay(map, marker));
  // Where markers crowd, the first ones keep their size.
  overlays.sort((one, other) => (one.marker.kinds[0] === "text") - (other.marker.kinds[0] === "text"));
  const shapes = notes.filter((note) => !note.style).map(shapeNote);
  // The author's notes and pins may lie outside what is drawn.
  const view = notes.length > 0 || markers.some(({ kinds }) => kinds[0] === "pin") ? area : map.view;
  return { key, area, view, tile, sheets: [new Sheet(map)], shapes, texts: notes.filter((note) => note.style).map(textNote), overlays };
}

/** @returns {Scene} */
function worldScene() {
  const { area, places, doors } = ATLAS.world;
  const overlays = places.map(({ map, area }) => {
    const { name } = MAPS.get(map);
    const node = el("a.place", { href: href({ map }), tabIndex: -1, draggable: false, ariaLabel: name }, el("span.label", { dir: "auto" }, name));
    return { node, at: area.slice(0, 2), size: area.slice(2), label: name };
  });
  overlays.sort((one, other) => other.size[0] * other.size[1] - one.size[0] * one.size[1]);
  const shapes = doors.map(({ ends, isGuarded }) => svg("polyline", { points: ends.join(" "), class: isGuarded ? "way guarded" : "way" }));
  const sheets = places.map(({ map, area }) => new Sheet(MAPS.get(map), area));
  return { key: "", area, view: area, tile: Infinity, sheets, shapes, texts: [], overlays };
}

/** @type {(scene: Scene, off: Set<string>, chosen?: Marker) => void} Hides the markers whose kinds are all switched off. */
function showKinds(scene, off, chosen) {
  for (const { node, marker } of scene.overlays.filter(({ marker }) => marker)) {
    const kind = marker.kinds.find((kind) => !off.has(kind));
    node.hidden = !kind && marker !== chosen;
    node.classList.toggle("chosen", marker === chosen);
    if (marker.kinds.length > 1) node.firstChild.replaceWith(badge(kind ?? marker.kinds[0]));
  }
  if (scene.key) for (const node of [...scene.shapes, ...scene.texts]) node.style.display = off.has("notes") ? "none" : "";
}
