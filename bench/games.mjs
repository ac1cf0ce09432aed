// Whole games on the command line: beside the released command, and beside a tenth of the work.

import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { compare, run } from "./timing.mjs";

const ROUNDS = 5;

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)).filter((path) => statSync(path).isFile());
const bytesIn = (folder) => filesIn(folder).reduce((total, path) => total + statSync(path).size, 0);

export function measure({ retile, released, encoders, folder }, games, report) {
  const outputs = join(folder, "games");
  const convert = (command, game, format, name, ...options) => [command, "convert", game, "--to", format, "-o", join(outputs, name), ...options];
  const race = (commands, rounds = ROUNDS) => compare(commands, rounds, () => rmSync(outputs, { recursive: true, force: true }));
  const times = (row, ours, peer) => {
    report({ ...row, measure: "time", ours: ours.ms, peer: peer.ms, unit: "ms" });
    report({ ...row, measure: "CPU time", ours: ours.cpuMs, peer: peer.cpuMs, unit: "ms" });
  };
  const [mz, old] = [games.real("mz"), games.real("2000")];

  const [png, releasedPng] = race([convert(retile, mz, "png", "ours"), convert(released, mz, "png", "released")]);
  let row = { work: "`real/mz` to PNG", peerName: "the release" };
  times({ ...row, atMost: 0.5 }, png, releasedPng);
  // The release refuses a few of the maps.
  const shared = readdirSync(join(outputs, "released")).reduce((total, name) => total + statSync(join(outputs, "ours", name)).size, 0);
  report({ ...row, measure: "the files that both write", ours: shared, peer: bytesIn(join(outputs, "released")), unit: "bytes", atMost: 1 });
  report({ work: row.work, measure: `memory (peer: ${Math.round(releasedPng.mib)} MiB)`, ours: png.mib, unit: "MiB", atMost: 128 });

  const lines = run(["env", "RAYON_NUM_THREADS=1", encoders, ...filesIn(join(outputs, "ours"))]).stdout.trim().split("\n");
  const [matcher, fast, levelTwo, balanced] = lines.map((line) => line.split(" ").map(Number));
  for (const [name, peer] of [["level 2", levelTwo], ["fast", fast], ["balanced", balanced]]) {
    row = { work: "Its true-colour pictures, on one thread", peerName: `\`png\`, ${name}`, atMost: 1 };
    // The fast setting hardly searches, so only its bytes are a target.
    report({ ...row, measure: "time", ours: matcher[0], peer: peer[0], unit: "ms", atMost: peer === fast ? Infinity : 1 });
    report({ ...row, measure: "files", ours: matcher[1], peer: peer[1], unit: "bytes" });
  }

  const [inGame, info] = race([convert(retile, old, "png", "old", "--in-game", "--maps-only"), [released, "info", mz]]);
  report({ work: "`real/2000` to in-game PNGs", measure: "time", ours: inGame.ms, peer: info.ms, peerName: "the release's `info` of `real/mz`", unit: "ms", atMost: 1 });

  const manySets = games.withMoreTilesets(10);
  const [godot, tiled, ...grown] = race([mz, manySets].flatMap((game, at) => ["godot", "tiled"].map((format) => convert(retile, game, format, format + at))), 3);
  row = { work: "`real/mz` to Godot", peerName: "to Tiled" };
  report({ ...row, measure: "time", ours: godot.ms, peer: tiled.ms, unit: "ms", atMost: 1 });
  report({ work: row.work, measure: "memory", ours: godot.mib, unit: "MiB", atMost: 256 });
  for (const [at, [name, usual]] of [["Godot", godot], ["Tiled", tiled]].entries()) {
    row = { work: `To ${name}, ten times the tilesets`, peerName: "`real/mz`" };
    const pictures = filesIn(join(outputs, `${name.toLowerCase()}1`)).filter((path) => path.endsWith(".png"));
    const distinct = new Set(pictures.map((path) => readFileSync(path, "base64")));
    report({ ...row, measure: "memory", ours: grown[at].mib, peer: usual.mib, unit: "MiB", atMost: 2 });
    report({ ...row, measure: "pictures", ours: pictures.length, peer: distinct.size, peerName: "those that differ", unit: "files", atMost: 1 });
  }

  const growth = (work, command, small, large) => {
    const [tenth, whole] = race([command(small, "small"), command(large, "large")], 3);
    report({ work, measure: "CPU time", ours: whole.cpuMs, peer: tenth.cpuMs, peerName: "a tenth", unit: "ms", atMost: 12 });
  };
  const to = (format, ...options) => (game, name) => convert(retile, game, format, name, ...options);
  growth("10,000 outputs of one stem", to("png"), games.namesakes(1000), games.namesakes(10_000));
  growth("4,000 maps with absent `.tsx`", (game) => [retile, "info", game], games.orphans(400), games.orphans(4000));
  for (const [name, format, ...options] of [["mz", "godot"], ["mz", "tiled", "--json"], ["mz", "rpg-maker"], ["2000", "rpg-maker"], ["xp", "rpg-maker"], ["vx", "rpg-maker"]]) {
    growth(`\`real/${name}\`, ten times the maps, to \`${format}\``, to(format, ...options), games.real(name), games.withMoreMaps(name, 10));
  }
  growth("100,000 objects, `.tmj` to `godot`", to("godot"), games.objects(10_000), games.objects(100_000));
}
