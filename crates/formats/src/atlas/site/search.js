// Search over maps, items, markers, notes and lines.
/* global ATLAS, KINDS, el, row, sourcesOf */
/* exported search, resultRow */
"use strict";

/** @typedef {{text: string, folded: string, detail: string, symbol: string, target: object}} Entry */

/** @type {(text: string) => string} Drops letter case and accents. The length stays, so that positions carry over. */
const fold = (text) => text
  .replace(/[\u00c0-\u052f\u1e00-\u1fff\uff01-\uff5e]/g, (letter) => letter.normalize("NFKD")[0])
  .replace(/[‘’]/g, "'")
  .toLowerCase();

/** @type {(text: string) => string} Chinese and Japanese lines are joined without a space. */
const oneLine = (text) => text.replace(/([\u2e80-\u9fff\uff00-\uffef])\n(?=[\u2e80-\u9fff\uff00-\uffef])/g, "$1").replace(/\s+/g, " ").trim();

/** @type {{entries: Entry[], talks?: Talk[]}} */
let index;

/** @returns {Entry[]} Names come before lines. */
function indexAll() {
  const [names, lines] = [[], []];
  const add = (list, words, detail, symbol, target) => {
    const text = oneLine(words);
    list.push({ text, folded: fold(text), detail, symbol, target });
  };
  for (const map of ATLAS.maps) add(names, map.name, "Map", "map", { map: map.key });
  for (const item of ATLAS.items) {
    const maps = [...new Set(sourcesOf(item).map(({ map }) => map.name))];
    const detail = [item.kind, maps.slice(0, 3).join(", ") + (maps.length > 3 ? ", …" : "")].filter(Boolean).join(" · ");
    add(names, item.name ?? "", detail, "item", { item: item.key });
    if (item.description) add(lines, item.description, `${item.name} · ${detail}`, "item", { item: item.key });
  }
  for (const map of ATLAS.maps) {
    for (const { text, corners } of map.notes ?? []) if (text) add(names, text, `Note · ${map.name}`, "map", { map: map.key, at: corners[0] });
    for (const marker of map.markers ?? []) {
      const [{ label, kinds: [kind] }, target] = [marker, { map: map.key, marker: marker.id }];
      const isQuote = label.startsWith("“") && marker.talk !== undefined;
      // A door is named by its map, which is a result already.
      if (!isQuote && kind !== "door") add(names, label, `${KINDS.get(kind).one} · ${map.name}`, kind, target);
      const where = isQuote || kind === "door" ? map.name : `${label} · ${map.name}`;
      const held = [marker.gifts, marker.wares, marker.battles, marker.facts].flatMap((rows) => rows ?? []);
      for (const { text } of held) if (!label.includes(text)) add(names, text, where, kind, target);
      const said = (ATLAS.talks?.[marker.talk] ?? []).flatMap((page) => page.lines ?? []);
      for (const text of new Set(said.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)))) add(lines, text, where, kind, target);
    }
  }
  return names.concat(lines);
}

/** @type {(query: string) => Entry[]} Finds what has all the words, and first what has them in a row. */
function search(query) {
  if (!index || index.talks !== ATLAS.talks) index = { entries: indexAll(), talks: ATLAS.talks };
  const phrase = fold(oneLine(query));
  const words = phrase.split(" ");
  const found = index.entries.filter(({ folded }) => words.every((word) => folded.includes(word)));
  const rank = ({ folded }) => (folded === phrase ? 0 : ` ${folded}`.includes(` ${phrase}`) ? 1 : folded.includes(phrase) ? 2 : 3);
  return found.sort((one, other) => rank(one) - rank(other));
}

/** @type {(entry: Entry, query: string) => HTMLElement} A result, with its first match marked. */
function resultRow({ text, folded, detail, symbol, target }, query) {
  const phrase = fold(oneLine(query));
  const needle = folded.includes(phrase) ? phrase : phrase.split(" ")[0];
  const atWord = ` ${folded}`.indexOf(` ${needle}`);
  const start = atWord >= 0 ? atWord : folded.indexOf(needle);
  const end = start + needle.length;
  const [before, after] = [[...text.slice(0, start)], [...text.slice(end)]];
  const excerpt = [
    before.length > 50 ? `…${before.slice(-34).join("").replace(/^\S{0,12} /, "")}` : before.join(""),
    el("mark", {}, text.slice(start, end)),
    after.length > 90 ? `${after.slice(0, 80).join("")}…` : after.join(""),
  ];
  return row({ target: { ...target, from: query }, symbol, text: excerpt, detail });
}
