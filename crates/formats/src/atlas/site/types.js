// The types of `data/atlas.js` and `data/talks.js`. This file is not exported. Empty fields are left out of the data.

/**
 * @typedef {[x: number, y: number]} Pair
 * @typedef {[x: number, y: number, width: number, height: number]} Area
 * @typedef {[red: number, green: number, blue: number]} Colour
 *
 * @typedef {object} Atlas The type of `ATLAS`.
 * @property {string} title
 * @property {string} credit
 * @property {string} first The key of the map that the atlas opens on.
 * @property {Kind[]} kinds
 * @property {GameMap[]} maps Each comes after its parent.
 * @property {{area: Area, places: {map: string, area: Area}[], doors: {ends: Pair[], isGuarded: boolean}[]}} world
 * @property {Item[]} items
 * @property {Talk[]} [talks] They are loaded when a search or a marker first needs them.
 *
 * @typedef {{id: string, one: string, many: string, colour: Colour}} Kind
 *
 * @typedef {object} GameMap All its places are in its own pixels.
 * @property {string} key
 * @property {string} name
 * @property {string} [parent]
 * @property {Area} area
 * @property {Area} view The part that is not black or clear.
 * @property {Pair} cells
 * @property {number} tile The height of a cell.
 * @property {{size: Pair, piece: Pair}[]} levels Its pictures, the largest first: `maps/KEY_LEVEL_COLUMN_ROW.png`.
 * @property {Marker[]} [markers]
 * @property {Note[]} [notes]
 * @property {{side: string, map: string}[]} [neighbours]
 *
 * @typedef {object} Marker
 * @property {number} id
 * @property {string[]} kinds
 * @property {string} label
 * @property {string} [class]
 * @property {Pair} at
 * @property {Pair} cell
 * @property {Row[]} [doors]
 * @property {Row[]} [gifts]
 * @property {Row[]} [wares]
 * @property {Row[]} [battles]
 * @property {Row[]} [facts]
 * @property {number} [talk] A position in `talks`.
 *
 * @typedef {{text: string, when?: string, price?: string, item?: string, map?: string, at?: Pair}} Row
 * @typedef {{when?: string, lines?: {text: string, speaker?: string, isChoice?: boolean}[]}[]} Talk
 * @typedef {{key: string, name?: string, kind: string, description?: string, price?: string, elsewhere?: string[]}} Item
 *
 * @typedef {object} Note A shape, or a text with its top left corner.
 * @property {Pair[]} [corners]
 * @property {Colour} colour
 * @property {number} opacity
 * @property {boolean} [isClosed]
 * @property {string} [text]
 * @property {Pair} [size]
 * @property {number} [degrees]
 * @property {Record<string, string>} [style]
 *
 * @typedef {object} Scene What the stage shows.
 * @property {string} key
 * @property {Area} area
 * @property {Area} view
 * @property {number} tile
 * @property {Sheet[]} sheets
 * @property {SVGElement[]} shapes
 * @property {HTMLElement[]} texts
 * @property {Overlay[]} overlays
 *
 * @typedef {object} Overlay An element that keeps its place on the map, and whose label shows where there is room.
 * @property {HTMLElement} node
 * @property {Pair} at
 * @property {Pair} [size] With a size, it grows with the map.
 * @property {string} [label]
 * @property {Marker} [marker]
 * @property {boolean} [hovers] Whether it stands above its place.
 */
