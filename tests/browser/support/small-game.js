// A small MV game whose every name and line holds markup.

import { strToU8, zipSync } from "fflate";
import { png } from "./pictures.js";

export const HOSTILE = `</script></title><i onclick="x()">&amp;'"`;

const command = (code, ...parameters) => ({ code, indent: 0, parameters });

function event(id, name, characterName, ...commands) {
  const image = { tileId: 0, characterName, characterIndex: 0, direction: 2, pattern: 1 };
  const page = { conditions: {}, image, list: [...commands, command(0)], priorityType: 1, trigger: 0, moveType: 0 };
  return { id, name, x: 2 * id, y: 4, note: "", pages: [page] };
}

function map(width, height, events) {
  const data = Array.from({ length: 6 * width * height }, (_, index) => (index < width * height ? 1 + (index % 3) : 0));
  return { width, height, tilesetId: 1, data, events: [null, ...events] };
}

/** A zip. The harbour has one marker of each main kind and a mute torch; the cave is very wide, and a third map is blank. */
export function smallGame() {
  const says = [command(101, "", 0, 0, 2), command(401, "The café is"), command(401, `shut. ${HOSTILE}`)];
  const data = {
    System: { gameTitle: "Isles", currencyUnit: "G", startMapId: 1, startX: 1, startY: 1, switches: [], variables: [], partyMembers: [] },
    MapInfos: [null, ...["Harbour", `Cave ${HOSTILE}`, "Void"].map((name, index) => ({ id: index + 1, name, order: index, parentId: index }))],
    Tilesets: [null, { id: 1, name: "Ground", mode: 1, flags: Array(8192).fill(0), tilesetNames: ["", "", "", "", "", "Ground", "", "", ""] }],
    Items: [null, { id: 1, name: `Potion ${HOSTILE}`, description: HOSTILE, price: 50 }],
    Troops: [null, { id: 1, name: `Bats ${HOSTILE}`, members: [], pages: [] }],
    Map001: map(17, 9, [
      event(1, "EV001", "", command(201, 0, 2, 60, 3, 0, 0)),
      event(2, "Guard", "People", ...says),
      event(3, "EV003", "", command(126, 1, 0, 0, 2)),
      event(4, "EV004", "", command(302, 0, 1, 0, 0, false)),
      event(5, "EV005", "", command(301, 0, 1, false, false)),
      event(6, "Torch", "People"),
    ]),
    Map002: map(150, 6, []),
    Map003: { ...map(5, 5, []), data: Array(150).fill(0) },
  };
  return zipSync({
    ...Object.fromEntries(Object.entries(data).map(([name, value]) => [`data/${name}.json`, strToU8(JSON.stringify(value))])),
    "img/tilesets/Ground.png": png(768, 768, (x) => [60 + 10 * Math.floor(x / 48), 140, 90, 255]),
    "img/characters/People.png": png(576, 384, (x, y) => [200, 90, 60, Math.hypot((x % 48) - 24, (y % 48) - 24) < 16 ? 255 : 0]),
  });
}
