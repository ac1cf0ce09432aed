// One map's picture on the stage, of which only the pieces in view are loaded.
/* global el */
/* exported Sheet, place */
"use strict";

/** @type {(node: HTMLElement, area: number[], zoom: number) => void} Whole device pixels leave no seam between pieces. */
function place(node, [x, y, width, height], zoom) {
  const snap = (length) => Math.round(length * zoom * devicePixelRatio) / devicePixelRatio;
  Object.assign(node.style, { left: `${snap(x)}px`, top: `${snap(y)}px` });
  if (width) Object.assign(node.style, { width: `${snap(x + width) - snap(x)}px`, height: `${snap(y + height) - snap(y)}px` });
}

class Sheet {
  /**
   * @param {GameMap} map
   * @param {number[]} corner Where the map lies in its scene.
   */
  constructor(map, [x, y] = [0, 0]) {
    this.map = map;
    this.area = [x + map.area[0], y + map.area[1], map.area[2], map.area[3]];
    this.node = el("div.sheet", {});
    /** @type {Map<string, {image: HTMLImageElement, area: Area, level: number}>} */
    this.shown = new Map();
  }

  /** @type {(level: number) => number} */
  scale(level) {
    return this.map.levels[level].size[0] / this.area[2];
  }

  /** @type {(scale: number) => number} The smallest picture that has this many pixels for each of the map's. */
  levelFor(scale) {
    return Math.max(0, this.map.levels.findLastIndex((_, level) => this.scale(level) >= scale));
  }

  /** @type {(level: number, seen: Area) => {src: string, area: Area, level: number, pixels: number}[]} */
  pieces(level, seen) {
    const { size, piece } = this.map.levels[level];
    const [columns, rows] = [0, 1].map((axis) => {
      const [start, unit, spans] = [this.area[axis], this.area[axis + 2] / size[axis], []];
      for (let at = 0; at < size[axis]; at += piece[axis]) {
        const pixels = Math.min(piece[axis], size[axis] - at);
        const [from, length] = [start + at * unit, pixels * unit];
        if (from < seen[axis] + seen[axis + 2] && from + length > seen[axis]) spans.push({ index: at / piece[axis], from, length, pixels });
      }
      return spans;
    });
    return rows.flatMap((row) => columns.map((column) => ({
      src: `maps/${this.map.key}_${level}_${column.index}_${row.index}.png`,
      area: [column.from, row.from, column.length, row.length],
      pixels: column.pixels * row.pixels,
      level,
    })));
  }

  /**
   * Shows the pieces of a level. Until they have loaded, the thumbnail and the earlier pieces stand in.
   * @type {(level: number, seen: Area, zoom: number, redraw: () => void) => void}
   */
  draw(level, seen, zoom, redraw) {
    const wanted = this.pieces(level, seen);
    if (wanted.every(({ src }) => this.shown.get(src)?.image.complete)) {
      for (const [src, { image }] of this.shown) {
        if (wanted.some((piece) => piece.src === src)) continue;
        image.remove();
        this.shown.delete(src);
      }
    } else {
      wanted.unshift(...this.pieces(this.map.levels.length - 1, seen));
    }
    for (const piece of wanted) {
      if (this.shown.has(piece.src)) continue;
      const image = el("img", { src: piece.src, alt: "", draggable: false, onload: redraw });
      image.style.zIndex = this.map.levels.length - piece.level;
      this.node.append(image);
      this.shown.set(piece.src, { ...piece, image });
    }
    for (const { image, area, level } of this.shown.values()) {
      place(image, area, zoom);
      image.classList.toggle("crisp", level === 0 && zoom * devicePixelRatio >= this.scale(0));
    }
  }
}
