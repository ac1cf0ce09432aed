// The view of a map or of the world, which pans and zooms by pointer, touch and keys.
/* global el, svg, arrange */
/* exported Stage */
"use strict";

const GREATEST_ZOOM = 16;
/** Past this many pixels of pictures in view, smaller pictures are used, or a phone would run out of memory. */
const MOST_PIXELS = 40e6;
/** A cell that is smaller than this on the screen is hard to make out. */
const SMALL_CELL = 14;

class Stage {
  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
    /** @type {Map<string, {x: number, y: number, zoom: number}>} Where each scene that the reader moved was left. */
    this.cameras = new Map();
    this.sheets = el("div.plane", {});
    this.shapes = svg("g", {});
    this.texts = el("div.plane", {});
    this.overlays = el("div.plane", {});
    node.append(this.sheets, svg("svg", { class: "shapes", "aria-hidden": true }, this.shapes), this.texts, this.overlays);
    new ResizeObserver(() => this.redraw()).observe(node);
    this.listen();
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    const fill = (layer, nodes) => {
      layer.replaceChildren();
      for (const node of nodes) layer.append(node);
    };
    fill(this.sheets, scene.sheets.map(({ node }) => node));
    fill(this.shapes, scene.shapes);
    fill(this.texts, scene.texts);
    fill(this.overlays, scene.overlays.map(({ node }) => node));
    this.rearrange();
  }

  /** The middle of the view in the scene's pixels, and the zoom. A scene that was never moved fits the window. */
  get camera() {
    return this.cameras.get(this.scene.key) ?? this.fitting(this.scene.view);
  }

  set camera({ x, y, zoom }) {
    const [left, top, width, height] = this.scene.area;
    const within = (value, least, most) => Math.min(Math.max(value, least), most);
    this.cameras.set(this.scene.key, { x: within(x, left, left + width), y: within(y, top, top + height), zoom });
    this.redraw();
  }

  /** @param {Area} area */
  fitting([x, y, width, height]) {
    const share = (room, length) => Math.max(room - Math.min(96, room / 8), 1) / length;
    const zoom = Math.min(share(this.node.clientWidth, width), share(this.node.clientHeight, height), 4);
    return { x: x + width / 2, y: y + height / 2, zoom: zoom > 1 ? Math.floor(zoom * devicePixelRatio) / devicePixelRatio : zoom };
  }

  /** @param {Pair} at A place to bring into view, large enough to be made out. */
  reveal([x, y]) {
    const { camera, node, scene } = this;
    const isInView = Math.abs(x - camera.x) * camera.zoom < node.clientWidth / 2 - 24 && Math.abs(y - camera.y) * camera.zoom < node.clientHeight / 2 - 24;
    if (scene.tile * camera.zoom < SMALL_CELL) this.camera = { x, y, zoom: 2 ** Math.ceil(Math.log2(24 / scene.tile)) };
    else if (!isInView) this.camera = { ...camera, x, y };
  }

  /** @type {(across: number, down: number) => void} Moves the view by pixels of the screen. */
  pan(across, down) {
    const { x, y, zoom } = this.camera;
    this.camera = { x: x + across / zoom, y: y + down / zoom, zoom };
  }

  /** @type {(factor: number, pointer?: Pair) => void} Zooms about a place in the window, or else about the middle. */
  zoomBy(factor, pointer) {
    const [{ x, y, zoom }, box] = [this.camera, this.node.getBoundingClientRect()];
    const next = Math.min(Math.max(zoom * factor, Math.min(this.fitting(this.scene.area).zoom / 2, 1)), GREATEST_ZOOM);
    const [across, down] = pointer ? [pointer[0] - box.x - box.width / 2, pointer[1] - box.y - box.height / 2] : [0, 0];
    this.camera = { x: x + across / zoom - across / next, y: y + down / zoom - down / next, zoom: next };
  }

  /** @type {(key: string) => boolean} Acts on a key, if it is one of the stage's. */
  press(key) {
    const step = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[key];
    const power = Math.log2(this.camera.zoom);
    if (step) this.pan(...step);
    else if (key === "+" || key === "=") this.zoomBy(2 ** (Math.floor(power + 1.2) - power));
    else if (key === "-") this.zoomBy(2 ** (Math.ceil(power - 1.2) - power));
    else if (key === "0") this.cameras.delete(this.scene.key);
    else return false;
    this.redraw();
    return true;
  }

  listen() {
    const { node } = this;
    /** @type {Map<number, Pair>} */
    const pointers = new Map();
    let isDragged = false;
    node.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) pointers.clear();
      if (pointers.size === 0) isDragged = false;
      if (event.button === 0) pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
      const last = pointers.get(pointerId);
      if (!last || (!isDragged && Math.hypot(x - last[0], y - last[1]) < 5)) return;
      isDragged = true;
      const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
      const apart = (at) => Math.max(Math.hypot(at[0] - other[0], at[1] - other[1]), 1);
      this.pan((last[0] - x) / pointers.size, (last[1] - y) / pointers.size);
      if (other) this.zoomBy(apart([x, y]) / apart(last), [(x + other[0]) / 2, (y + other[1]) / 2]);
      pointers.set(pointerId, [x, y]);
    });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
    // Chromium would take a quick drag for a fling, and swallow the next tap to stop it.
    node.addEventListener("touchmove", (event) => isDragged && event.cancelable && event.preventDefault(), { passive: false });
    node.addEventListener("click", (event) => isDragged && event.detail > 0 && event.preventDefault());
    node.addEventListener("dblclick", (event) => this.zoomBy(2, [event.clientX, event.clientY]));
    node.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      this.zoomBy(2 ** -Math.max(-1, Math.min(pixels / 300, 1)), [event.clientX, event.clientY]);
    }, { passive: false });
    node.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(event.key)) event.preventDefault();
    });
  }

  /** Redraws after overlays were shown or hidden. */
  rearrange() {
    this.arrangedAt = undefined;
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (this.scene && this.node.clientWidth > 0) this.draw();
    });
  }

  draw() {
    const [{ x, y, zoom }, { sheets }] = [this.camera, this.scene];
    const [width, height] = [this.node.clientWidth / zoom, this.node.clientHeight / zoom];
    const seen = [x - width / 2, y - height / 2, width, height];
    // A centred map often lies on half a pixel, where plain rounding would make it tremble as it moves.
    const [left, top] = [0, 1].map((axis) => Math.floor(0.4 - seen[axis] * zoom * devicePixelRatio) / devicePixelRatio);
    for (const layer of [this.sheets, this.overlays]) layer.style.transform = `translate(${left}px, ${top}px)`;
    for (const layer of [this.shapes, this.texts]) layer.style.transform = `translate(${left}px, ${top}px) scale(${zoom})`;

    let scale = zoom * devicePixelRatio;
    const pixels = () => sheets.flatMap((sheet) => sheet.pieces(sheet.levelFor(scale), seen)).reduce((sum, piece) => sum + piece.pixels, 0);
    for (let tries = 0; tries < 4 && pixels() > MOST_PIXELS; tries++) scale /= 2;
    for (const sheet of sheets) sheet.draw(sheet.levelFor(scale), seen, zoom, () => this.redraw());
    if (this.arrangedAt === zoom) return;
    this.arrangedAt = zoom;
    arrange(this.scene, zoom);
  }
}
