// Shows what the address names, so that every view has a link and Back works. After `#` it may have `map` with `marker`
// or `at`, `item`, or `view`; and `q` for a search, or `from` for the search that led here.
/* global ATLAS, MAPS, ITEMS, Stage, byId, el, icon, href, counted, loadTalks, mapScene, worldScene, showKinds */
/* global mapPanel, markerPanel, worldPanel, itemsPage, itemPage, missingPage, search, resultRow */
"use strict";

const RESULTS_AT_ONCE = 60;
const stage = new Stage(byId("stage"));
const field = byId("search");
/** @type {Set<string>} The kinds of markers that are switched off. */
const kindsOff = new Set();
/** @type {Map<string, HTMLElement>} Each map's link in the tree. */
const treeLinks = new Map();
const arrival = el("span.arrival", { hidden: true });
/** What is on the screen now. */
const shown = { place: undefined, query: "" };

/** @returns {Record<string, string>} */
const route = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(item: HTMLElement, isOpen: boolean) => void} */
function unfold(item, isOpen) {
  item.querySelector("button").ariaExpanded = isOpen;
  item.lastChild.hidden = !isOpen;
}

function buildTree() {
  const [parents, lists] = [new Set(ATLAS.maps.map(({ parent }) => parent)), new Map([[undefined, byId("tree")]])];
  for (const { key, name, parent } of ATLAS.maps) {
    const link = el("a", { href: href({ map: key }), title: name, dir: "auto" }, name);
    const list = parents.has(key) && el("ul", {});
    const button = list && el("button", { ariaLabel: `Maps in ${name}`, onclick: () => unfold(item, list.hidden) }, icon("next"));
    const item = el("li", {}, el("div", {}, button, link), list);
    if (list) unfold(item, ATLAS.maps.length <= 40 || !parent);
    lists.get(parent).append(item);
    lists.set(key, list);
    treeLinks.set(key, link);
  }
}

/** @param {HTMLElement} [link] The link in the navigation to what is shown. */
function markCurrent(link) {
  byId("contents").querySelector("[aria-current]")?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "page");
  for (let list = link?.closest("li ul"); list; list = list.parentNode.closest("li ul")) unfold(list.parentNode, true);
  link?.scrollIntoView({ block: "nearest" });
}

/** @type {(parts: unknown[], isPage: boolean) => void} A page takes the room of the map too. */
function fillPanel(parts, isPage) {
  document.body.classList.toggle("page", isPage);
  byId("panel").replaceChildren(el("div", {}, parts));
  byId("panel").scrollTop = 0;
}

/** @type {(map: GameMap, place: Record<string, string>) => void} */
function showMap(map, place) {
  const marker = map.markers?.find(({ id }) => String(id) === place.marker);
  if (stage.scene?.key !== map.key) {
    const scene = mapScene(map);
    scene.overlays.push({ node: arrival, at: [0, 0] });
    stage.show(scene);
  }
  const update = () => {
    showKinds(stage.scene, kindsOff, marker);
    stage.rearrange();
  };
  fillPanel(marker ? markerPanel(map, marker) : mapPanel(map, kindsOff, update), false);
  const at = place.at?.split(",").map(Number);
  arrival.hidden = !(at?.length === 2 && at.every(Number.isFinite));
  if (!arrival.hidden) stage.scene.overlays.at(-1).at = at;
  if (marker || !arrival.hidden) stage.reveal(marker?.at ?? at);
  update();
  if (marker?.talk !== undefined && !ATLAS.talks) {
    const waiting = shown.place;
    loadTalks().then(() => shown.place === waiting && keepingFocus(() => fillPanel(markerPanel(map, marker), false)));
  }
}

/** @param {() => void} change If it removes or hides what has the focus, the panel's heading takes that. */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused !== document.body && focused.getClientRects().length === 0) byId("panel").querySelector("h2").focus();
}

/** @param {Record<string, string>} place */
function showPlace(place) {
  const map = !place.item && !place.view && MAPS.get(place.map?.toLowerCase() ?? ATLAS.first);
  if (map) {
    showMap(map, place);
  } else if (place.view === "world") {
    fillPanel(worldPanel(), false);
    stage.show(worldScene());
  } else {
    fillPanel(ITEMS.has(place.item) ? itemPage(ITEMS.get(place.item)) : place.view === "items" ? itemsPage() : missingPage(), true);
  }
  markCurrent(map ? treeLinks.get(map.key) : byId(`to-${place.item ? "items" : place.view}`));
  const name = byId("panel").querySelector("h2").textContent;
  document.title = `${name} · ${ATLAS.title}`;
  stage.node.ariaLabel = `${map ? map.name : name}. Arrow keys move the map, and plus and minus zoom.`;
}

function showResults() {
  const { query } = shown;
  [byId("contents").hidden, byId("found").hidden] = [query !== "", query === ""];
  const [found, list] = [query ? search(query) : [], byId("results")];
  const showFrom = (first) => {
    list.append(...found.slice(first, first + RESULTS_AT_ONCE).map((entry) => resultRow(entry, query)));
    const next = first + RESULTS_AT_ONCE;
    const onclick = () => {
      list.lastChild.remove();
      showFrom(next);
      list.children[next].firstChild.focus();
    };
    if (next < found.length) list.append(el("li", {}, el("button.more", { onclick }, "Show more")));
  };
  // The list is built again when the lines arrive, which may be just as a result is chosen by keys.
  const focused = list.querySelector("a:focus")?.href;
  list.replaceChildren();
  showFrom(0);
  byId("found").scrollTop = 0;
  [...list.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
  byId("count").textContent = found.length > 0 ? counted(found.length, "result") : ATLAS.talks ? "Nothing found" : "Searching…";
  if (query && !ATLAS.talks) loadTalks().then(() => ATLAS.talks && shown.query === query && showResults());
}

/** @param {boolean} isOpen On a phone, the tree and the results lie over the map. */
function openSide(isOpen) {
  document.body.classList.toggle("open", isOpen);
  byId("menu").ariaExpanded = isOpen;
}

function show() {
  const { q, from, ...place } = route();
  const query = q ?? from ?? "";
  if (field.value !== query) field.value = query;
  if (shown.query !== query.trim()) {
    shown.query = query.trim();
    showResults();
  }
  keepingFocus(() => {
    openSide(Boolean(q?.trim()));
    if (shown.place === href(place)) return;
    shown.place = href(place);
    showPlace(place);
  });
}

function searchAsTyped() {
  const now = route();
  // One search is one step in the history, however many letters it has.
  history[now.q ? "replaceState" : "pushState"](null, "", href({ ...now, from: undefined, q: field.value }));
  show();
}

/** @param {boolean} isSwitched Without it, the theme that the reader chose earlier is restored. */
function setTheme(isSwitched) {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  if (isSwitched) dataset.theme = isDark ? "light" : "dark";
  try {
    if (isSwitched) localStorage.setItem("atlas-theme", dataset.theme);
    else dataset.theme = localStorage.getItem("atlas-theme") ?? "";
  } catch {
    // Where storage is forbidden, the choice lasts until the page is left.
  }
}

field.addEventListener("input", searchAsTyped);
addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  const link = event.target.closest?.("#results li");
  let next;
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") keepingFocus(() => openSide(false));
  else if (event.target !== field && event.key === "/") next = field;
  else if (event.target === field && ["ArrowDown", "Enter"].includes(event.key)) next = byId("results").querySelector("a");
  else if (link && event.key === "ArrowDown") next = link.nextSibling?.firstChild;
  else if (link && event.key === "ArrowUp") next = link.previousSibling?.firstChild ?? field;
  if (!next) return;
  event.preventDefault();
  next.focus();
});
byId("side").addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && show());
byId("menu").onclick = () => openSide(!document.body.classList.contains("open"));
byId("theme").onclick = () => setTheme(true);
for (const button of byId("zoom").children) button.onclick = () => stage.press(button.dataset.key);
byId("credit").textContent = ATLAS.credit;
byId("to-items").hidden = ATLAS.items.length === 0;
setTheme(false);
buildTree();
show();
