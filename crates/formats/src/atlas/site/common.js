// What every part of the atlas uses. The scripts are classic ones, since a page on a disk may not load modules.
/* global ATLAS */
/* exported MAPS, ITEMS, KINDS, byId, el, svg, icon, badge, href, counted, rgb, loadTalks */
"use strict";

/** @type {Map<string, GameMap>} */
const MAPS = new Map(ATLAS.maps.map((map) => [map.key, map]));
/** @type {Map<string, Item>} */
const ITEMS = new Map(ATLAS.items.map((item) => [item.key, item]));
/** @type {Map<string, Kind>} */
const KINDS = new Map(ATLAS.kinds.map((kind) => [kind.id, kind]));

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);
/** @type {(colour: Colour) => string} */
const rgb = (colour) => `rgb(${colour})`;
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(fields: Record<string, unknown>) => string} */
const href = (fields) => `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value || value === 0))}`;

/**
 * Makes an element. Strings become text nodes, so the game's words are never read as markup.
 * @param {string} name The tag, with its classes after dots.
 * @param {object} properties
 * @param {...unknown} children Nodes, strings and lists of them. What is false or missing is left out.
 * @returns {HTMLElement}
 */
function el(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

/** @type {(tag: string, attributes: object, ...children: Node[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @type {(name: string) => SVGElement} */
const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));

/** @type {(name: string) => HTMLElement} An icon on a disc, which has a colour if it is that of a marker's kind. */
function badge(name) {
  const node = el("span.badge", {}, icon(name));
  if (KINDS.has(name)) Object.assign(node.style, { background: rgb(KINDS.get(name).colour), color: "white" });
  return node;
}

let talksLoading;

/** @returns {Promise<void>} Settles when `ATLAS.talks` is there, or cannot be had. */
function loadTalks() {
  return (talksLoading ??= new Promise((resolve) => {
    const onerror = () => resolve((talksLoading = undefined));
    document.head.append(el("script", { src: "data/talks.js", onload: () => resolve(), onerror }));
  }));
}
