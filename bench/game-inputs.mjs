// Real games, and larger or more awkward ones made from them.

import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export class Games {
  constructor(corpus, inputs) {
    this.corpus = corpus;
    this.inputs = inputs;
  }

  real(name) {
    return join(this.corpus, "real", name);
  }

  reported(name) {
    return join(this.corpus, "reported", name, "in");
  }

  /** A folder that `fill` fills the first time that it is asked for. */
  made(name, fill) {
    const folder = join(this.inputs.folder, name);
    if (!existsSync(folder)) {
      mkdirSync(folder);
      fill(folder);
    }
    return folder;
  }

  /** Writable, whatever the corpus is. */
  copy(name, folder) {
    for (const entry of readdirSync(this.real(name), { recursive: true, withFileTypes: true }).filter((it) => it.isFile())) {
      const path = join(entry.parentPath, entry.name);
      const target = join(folder, path.slice(this.real(name).length));
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, readFileSync(path));
    }
  }

  withMoreTilesets(times) {
    return this.made(`mz-tilesets-${times}`, (folder) => {
      this.copy("mz", folder);
      const path = join(folder, "data/Tilesets.json");
      const sets = JSON.parse(readFileSync(path, "utf8")).slice(1);
      const all = Array.from({ length: times }, () => sets).flat();
      writeFileSync(path, JSON.stringify([null, ...all.map((set, at) => ({ ...set, id: at + 1 }))]));
    });
  }

  /** As many copies of the tileset of `reported/many-animated-tiles`, which has 5,000 tiles, as give `count`. */
  animatedTiles(count) {
    return this.made(`animated-${count}`, (folder) => {
      const own = this.reported("many-animated-tiles");
      const map = readFileSync(join(own, "m.tmx"), "utf8");
      const copy = (set, at) => set.replace('firstgid="1" name="g"', `firstgid="${1 + 5000 * at}" name="g${at}"`);
      writeFileSync(join(folder, "m.tmx"), map.replace(/<tileset.*<\/tileset>/s, (set) => Array(count / 5000).fill(set).map(copy).join("")));
      writeFileSync(join(folder, "b.png"), readFileSync(join(own, "b.png")));
    });
  }

  withMoreMaps(name, times) {
    return this.made(`${name}-maps-${times}`, (folder) => {
      this.copy(name, folder);
      const maps = readdirSync(folder, { recursive: true }).map((path) => /^(.*Map)(\d+)(\.\w+)$/.exec(path)).filter(Boolean);
      const last = Math.max(...maps.map(([, , number]) => Number(number)));
      for (let copy = 1; copy < times; copy++) {
        for (const [path, start, number, ending] of maps) {
          const renumbered = String(Number(number) + copy * last).padStart(number.length, "0");
          cpSync(join(folder, path), join(folder, start + renumbered + ending));
        }
      }
    });
  }

  /** So many tilesets of one name, each in its own folder. */
  namesakes(count) {
    return this.made(`namesakes-${count}`, (folder) => {
      for (let number = 0; number < count; number++) {
        mkdirSync(join(folder, String(number)));
        this.inputs.tst(1, join(`namesakes-${count}`, String(number), "set.tst"), (limit) => number % limit);
      }
    });
  }

  /** So many maps, each of which names another tileset that is not there. */
  orphans(count) {
    return this.made(`orphans-${count}`, (folder) => {
      for (let number = 0; number < count; number++) {
        const layer = `<layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer>`;
        const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32"><tileset firstgid="1" source="set-${number}.tsx"/>${layer}</map>`;
        writeFileSync(join(folder, `map-${number}.tmx`), map);
      }
    });
  }

  /** A map of 200×200 cells with so many objects: tiles, rectangles, ellipses and triangles in turn. */
  objects(count) {
    return this.made(`objects-${count}`, (folder) => {
      for (const path of this.inputs.tileset) cpSync(path, join(folder, path.slice(this.inputs.folder.length)));
      const shapes = [{ gid: 12 }, {}, { ellipse: true }, { polygon: [{ x: 0, y: 0 }, { x: 30, y: 4 }, { x: 12, y: 28 }] }];
      const object = (_, at) => ({ id: at + 1, name: `Thing ${at}`, x: (at * 619) % 6353, y: 32 + ((at * 2749) % 6361), width: 32, height: 32, ...shapes[at % 4] });
      const ground = { type: "tilelayer", name: "Ground", width: 200, height: 200, data: Array(200 * 200).fill(1) };
      const layers = [ground, { type: "objectgroup", name: "Things", objects: Array.from({ length: count }, object) }];
      const map = { type: "map", orientation: "orthogonal", width: 200, height: 200, tilewidth: 32, tileheight: 32, tilesets: [{ firstgid: 1, source: "art.tsx" }], layers };
      writeFileSync(join(folder, "objects.tmj"), JSON.stringify(map));
    });
  }
}
