// The pages of text: a map's legend, a marker, the list of items, and an item.
/* global ATLAS, MAPS, KINDS, el, icon, badge, href, counted */
/* exported row, sourcesOf, mapPanel, markerPanel, worldPanel, itemsPage, itemPage, missingPage */
"use strict";

/** @type {(text: string, ...details: unknown[]) => HTMLElement[]} */
const heading = (text, ...details) => [el("h2", { dir: "auto", tabIndex: -1 }, text), el("p.quiet", {}, details.filter(Boolean).join(" · "))];
/** @type {(target: object, text: string) => HTMLElement} */
const upLink = (target, text) => el("a.up", { href: href(target) }, icon("next"), el("span", { dir: "auto" }, text));
/** @type {(title: string, rows: HTMLElement[] | undefined, list?: string) => unknown} A list that has no rows is left out. */
const section = (title, rows, list = "ul.rows") => rows?.length > 0 && [el("h3", {}, title), el(list, {}, rows)];

/** @type {(parts: {target?: object, symbol?: string, text: unknown, detail?: unknown, end?: string}) => HTMLElement} */
function row({ target, symbol, text, detail, end }) {
  const words = el("span.words", {}, el("span", { dir: "auto" }, text), " ", detail && el("small", {}, detail));
  const parts = [symbol && badge(symbol), words, end && el("span.end", {}, end)];
  return el("li", {}, target ? el("a.row", { href: href(target) }, parts) : el("div.row", {}, parts));
}

/** @type {Map<string, {map: GameMap, marker: Marker, offer: Row, isSold: boolean}[]>} */
let sources;

/** @param {Item} item Gives the markers that hand it over or sell it. */
function sourcesOf(item) {
  if (!sources) {
    sources = new Map(ATLAS.items.map(({ key }) => [key, []]));
    for (const map of ATLAS.maps) {
      for (const marker of map.markers ?? []) {
        for (const offer of marker.gifts ?? []) sources.get(offer.item)?.push({ map, marker, offer, isSold: false });
        for (const offer of marker.wares ?? []) sources.get(offer.item)?.push({ map, marker, offer, isSold: true });
      }
    }
  }
  return sources.get(item.key);
}

/**
 * @param {GameMap} map
 * @param {Set<string>} off The kinds that are switched off.
 * @param {() => void} changed
 */
function mapPanel(map, off, changed) {
  const { markers = [], notes = [], neighbours = [] } = map;
  const groups = ATLAS.kinds.map((kind) => ({ ...kind, members: markers.filter(({ kinds }) => kinds.includes(kind.id)) }));
  const [legend, lists] = [el("div.legend", { role: "group", ariaLabel: "Legend" }), []];
  for (const { id, many, members } of [...groups, { id: "notes", many: "Notes", members: notes }]) {
    if (members.length === 0) continue;
    const rows = id === "notes" ? [] : members.map((marker) => {
      const held = { chest: marker.gifts, door: marker.doors, battle: marker.battles }[id];
      const detail = marker.kinds[0] !== id && held?.map(({ text }) => text).join(", ");
      return row({ target: { map: map.key, marker: marker.id }, symbol: id, text: marker.label, detail, end: marker.cell.join(", ") });
    });
    const list = el("div", { hidden: off.has(id) }, section(many, rows));
    const onchange = ({ target }) => {
      list.hidden = !target.checked;
      off[target.checked ? "delete" : "add"](id);
      changed();
    };
    const box = el("input", { type: "checkbox", checked: !off.has(id), onchange });
    legend.append(el("label", {}, box, badge(id === "notes" ? "map" : id), `${many} `, el("b", {}, String(members.length))));
    lists.push(list);
  }
  const parent = MAPS.get(map.parent);
  const entrances = ATLAS.maps.filter((other) => other !== map).flatMap(({ key, name, markers = [] }) => {
    const door = markers.find(({ doors }) => doors?.some((door) => door.map === map.key));
    return door ? row({ target: { map: key, marker: door.id }, symbol: "map", text: name }) : [];
  });
  return [
    parent && upLink({ map: parent.key }, parent.name),
    heading(map.name, `${map.cells.join(" × ")} cells`, lists.length === 0 && "nothing is marked here"),
    lists.length > 0 && legend,
    section("Beyond its edges", neighbours.map(({ side, map }) => row({ target: { map }, symbol: "map", text: MAPS.get(map).name, end: side }))),
    lists,
    section("Reached from", entrances),
  ];
}

/** @type {(talk: Talk) => unknown[]} */
function talkParts(talk) {
  const line = ({ text, speaker, isChoice }) => el(isChoice ? "li.choice" : "li", { dir: "auto" }, speaker && el("b", {}, speaker), text);
  return talk.filter(({ lines }) => lines).map(({ when, lines }, page) => [
    when ? el("p.when", {}, `When ${when}`) : page > 0 && el("p.when", {}, "At another time"),
    el("ul.talk", {}, lines.map(line)),
  ]);
}

/** @type {(map: GameMap, marker: Marker) => unknown[]} */
function markerPanel(map, marker) {
  const rows = (offers, symbol) => offers?.map(({ text, when, price, item, map, at }) => {
    const target = (item && { item }) || (map && { map, at });
    return row({ target, symbol, text, detail: when && `When ${when}`, end: price });
  });
  const talk = ATLAS.talks?.[marker.talk];
  return [
    upLink({ map: map.key }, map.name),
    heading(marker.label, KINDS.get(marker.kinds[0]).one, marker.class, `cell ${marker.cell.join(", ")}`),
    section("Leads to", rows(marker.doors, "door")),
    section("Gives", rows(marker.gifts, "chest")),
    section("Sells", rows(marker.wares, "shop")),
    section("Battles", rows(marker.battles, "battle")),
    section("Properties", rows(marker.facts)),
    talk && [el("h3", {}, "Says"), talkParts(talk)],
  ];
}

/** @returns {unknown[]} */
function worldPanel() {
  const markers = ATLAS.maps.flatMap((map) => map.markers ?? []);
  const totals = ATLAS.kinds.map(({ id, many }) => ({ symbol: id, text: many, count: markers.filter(({ kinds }) => kinds.includes(id)).length }));
  return [
    heading("The world", counted(ATLAS.maps.length, "map")),
    el("p", {}, "Choose a map to see its markers.", ATLAS.world.doors.length > 0 && " Lines are doors, and the dashed ones open only at some times."),
    section("In all", totals.filter(({ count }) => count > 0).map((total) => row({ ...total, end: total.count.toLocaleString("en") }))),
  ];
}

/** @returns {unknown[]} */
function itemsPage() {
  const card = (item) => {
    const places = sourcesOf(item).length + (item.elsewhere?.length ?? 0);
    return row({ target: { item: item.key }, symbol: "item", text: item.name ?? item.kind, detail: places > 0 && counted(places, "place"), end: item.price });
  };
  const kinds = [["Item", "Goods"], ["Weapon", "Weapons"], ["Armour", "Armour"]];
  return [
    heading("Items", counted(ATLAS.items.length, "item")),
    kinds.map(([kind, title]) => section(title, ATLAS.items.filter((item) => item.kind === kind).map(card), "ul.rows.cards")),
  ];
}

/** @type {(item: Item) => unknown[]} */
function itemPage(item) {
  const card = ({ map, marker, offer }) => {
    const who = !["chest", "door"].includes(marker.kinds[0]) && marker.label;
    const detail = [offer.text !== item.name && offer.text, who, `cell ${marker.cell.join(", ")}`, offer.when && `when ${offer.when}`];
    return row({ target: { map: map.key, marker: marker.id }, symbol: marker.kinds[0], text: map.name, detail: detail.filter(Boolean).join(" · "), end: offer.price });
  };
  const all = sourcesOf(item);
  return [
    upLink({ view: "items" }, "Items"),
    heading(item.name ?? item.kind, item.kind, item.price && `worth ${item.price}`),
    item.description && el("p.description", { dir: "auto" }, item.description),
    section("Where to find it", all.filter(({ isSold }) => !isSold).map(card), "ul.rows.cards"),
    section("Where to buy it", all.filter(({ isSold }) => isSold).map(card), "ul.rows.cards"),
    section("In scenes that have no map", item.elsewhere?.map((text) => row({ symbol: "text", text })), "ul.rows.cards"),
    all.length === 0 && !item.elsewhere && el("p", {}, "No chest, shop or person in this atlas has it."),
  ];
}

/** @returns {unknown[]} */
function missingPage() {
  return [upLink({ view: "world" }, "The world"), heading("Not in this atlas", "The link leads to a map or an item that was left out or renamed.")];
}
