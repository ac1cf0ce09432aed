// Every writer on a whole game, and on the inputs that once took one of them far too long or too much memory.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { compare, run } from "./timing.mjs";

/** The formats that a build's help lists for `--to`. */
function writersOf(program) {
  const help = run([program, "convert", "--help"]).stdout;
  const [list] = /--to <FORMAT>.*?Possible values:.*?\n\s*\n/s.exec(help);
  return Array.from(list.matchAll(/^\s+- ([\w-]+)/gm), ([, format]) => format);
}

export function measure(inputs, games, report) {
  const outputs = join(inputs.folder, "writers");
  const mz = games.real("mz");
  /** Each job is an input, a format and, unless it is ours, a program. */
  const race = (jobs, rounds) => {
    const command = ([input, format, program = inputs.retile], at) => {
      const into = format === "rpg-maker-mz" ? ["--into", mz] : [];
      return [program, "convert", input, "--to", format, "-o", join(outputs, String(at)), ...into];
    };
    return compare(jobs.map(command), rounds, () => rmSync(outputs, { recursive: true, force: true }));
  };
  const time = (work, ours, peer, peerName, atMost) => report({ work, measure: "time", ours: ours.ms, peer: peer.ms, peerName, unit: "ms", atMost });
  const memory = (work, ours, peer, peerName, atMost) => report({ work, measure: "memory", ours: ours.mib, peer: peer?.mib, peerName, unit: "MiB", atMost });

  const formats = writersOf(inputs.retile);
  const all = race(formats.map((format) => [mz, format]), 3).map((result, at) => ({ ...result, format: formats[at] }));
  const of = (format) => all[formats.indexOf(format)];
  const worst = (figure) => all.toSorted((a, b) => a[figure] - b[figure]).at(-1);
  time(`\`real/mz\`, the slowest of ${all.length} writers: \`${worst("ms").format}\``, worst("ms"), of("tiled"), "to Tiled", 3);
  memory(`\`real/mz\`, the largest of ${all.length} writers: \`${worst("mib").format}\``, worst("mib"), undefined, undefined, 200);

  const manyMaps = games.withMoreMaps("mz", 10);
  for (const format of ["phaser", "game-map-editor"]) {
    const [ours, before] = race([[mz, format], [mz, format, inputs.released]], 3);
    time(`\`real/mz\` to \`${format}\``, ours, before, "the release");
    memory(`\`real/mz\` to \`${format}\``, ours, before, "the release");
    const [grown, grownBefore] = race([[manyMaps, format], [manyMaps, format, inputs.released]], 1);
    memory(`Ten times the maps to \`${format}\``, grown, grownBefore, "the release");
  }

  const manySets = games.withMoreTilesets(10);
  const [grown, grownBefore] = race([[manySets, "tiled"], [manySets, "tiled", inputs.released]], 3);
  memory("Ten times the tilesets to Tiled", grown, of("tiled"), "`real/mz`", 2);
  memory("Ten times the tilesets to Tiled", grown, grownBefore, "the release");

  const animated = games.reported("many-animated-tiles");
  const [strips, apng, stripsBefore] = race([[animated, "strip"], [animated, "apng"], [animated, "strip", inputs.released]], 3);
  memory("`reported/many-animated-tiles` to strips", strips, apng, "to `apng`", 1.1);
  memory("`reported/many-animated-tiles` to strips", strips, stripsBefore, "the release");
  const [moreStrips, moreApng] = race(["strip", "apng"].map((format) => [games.animatedTiles(30_000), format]), 1);
  memory("Six times as many tiles to strips", moreStrips, moreApng, "to `apng`", 1.1);

  const large = games.reported("one-large-tile");
  for (const format of ["tat", "game-map-editor"]) {
    const [ours, png] = race([[large, format], [large, "png"]], 7);
    const [before] = race([[large, format, inputs.released]], 1);
    time(`\`reported/one-large-tile\` to \`${format}\``, ours, png, "to PNG", 3);
    time(`\`reported/one-large-tile\` to \`${format}\``, ours, before, "the release");
  }
}
