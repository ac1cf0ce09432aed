// The command on whole games and large batches: beside its release, and beside a tenth of the work.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { compare } from "./timing.mjs";

export function measure(inputs, games, report) {
  const outputs = join(inputs.folder, "games");
  /** A command line without its program. `name` is that of a folder to write into. */
  const to = (format, ...options) => (input, name) => ["convert", ...[input].flat(), "--to", format, "-o", join(outputs, name), ...options];
  // Replacing a file makes the file system flush it, which would measure the disk.
  const race = (commands, rounds) => compare(commands, rounds, () => rmSync(outputs, { recursive: true, force: true }));

  const besideRelease = (work, job, input, memory, atMost = 1.1) => {
    const [ours, before] = race([[inputs.retile, ...job(input, "ours")], [inputs.released, ...job(input, "released")]], 7);
    report({ work, measure: "time", ours: ours.ms, peer: before.ms, peerName: "the release", unit: "ms", atMost });
    if (memory) report({ work, measure: "memory", ours: ours.mib, unit: "MiB", atMost: memory });
  };
  const mz = games.real("mz");
  besideRelease("`real/mz` to PNG", to("png"), mz, 128);
  // The release wrote the scenery alone. With the scripts, the export may take twice as long.
  besideRelease("`real/mz` to Godot", to("godot"), mz, 256, 2);
  besideRelease("`real/mz` to Tiled", to("tiled"), mz);
  besideRelease("`real/mz` back into the game", to("rpg-maker"), mz);
  besideRelease("`real/2000` to in-game PNGs", to("png", "--in-game", "--maps-only"), games.real("2000"));
  besideRelease("5,000 files to PNG", to("png"), inputs.files(5000));

  const [moved, godot] = race([to("rpg-maker", "--into", mz), to("godot")].map((job, at) => [inputs.retile, ...job(games.real("2000"), `old${at}`)]), 5);
  const work = "`real/2000` into an MZ project";
  report({ work, measure: "time", ours: moved.ms, peer: godot.ms, peerName: "its Godot export", unit: "ms", atMost: 2 });
  report({ work, measure: "memory", ours: moved.mib, unit: "MiB", atMost: 256 });

  const moreMaps = (name, format, ...options) => [`\`real/${name}\` to \`${format}\``, to(format, ...options), games.real(name), games.withMoreMaps(name, 10)];
  const jobs = [
    ["tiles to PNG", to("png"), inputs.tst(6553), inputs.tst(65530)],
    ["cells to PNG", to("png", "--maps-only"), inputs.tmx(100, 3), inputs.tmx(316, 3)],
    ["outputs of one stem", to("png"), games.namesakes(1000), games.namesakes(10_000)],
    ["maps with absent `.tsx`", (input) => ["info", input], games.orphans(400), games.orphans(4000)],
    ["objects to `godot`", to("godot"), games.objects(10_000), games.objects(100_000)],
    moreMaps("mz", "godot"),
    moreMaps("mz", "tiled", "--json"),
    ...["mz", "2000", "xp", "vx"].map((name) => moreMaps(name, "rpg-maker")),
    moreMaps("mz", "text"),
    moreMaps("mz", "characters"),
    moreMaps("xp", "atlas"),
    moreMaps("xp", "png", "--labels", "--collision"),
    moreMaps("vx", "rpg-maker-mz", "--into", mz),
    ["maps to search", (input) => ["search", input, "--text", "door"], mz, games.withMoreMaps("mz", 10)],
    ["maps around an event to play", (input) => ["play", input, "--map", "1", "--event", "5"], mz, games.withMoreMaps("mz", 10)],
    ["tiles to guess a width for", to("png", "--columns", "guess"), inputs.tst(6553), inputs.tst(65530)],
    ["pixels to make a map from", to("tiled", "--as-map"), inputs.sheet(40), inputs.sheet(126)],
  ];
  const growths = jobs.map(([name, job, small, large]) => {
    const [tenth, whole] = race([[inputs.retile, ...job(small, "small")], [inputs.retile, ...job(large, "large")]], 3);
    return { name, ours: whole.cpuMs, peer: tenth.cpuMs };
  });
  const { name, ...worst } = growths.toSorted((a, b) => a.ours / a.peer - b.ours / b.peer).at(-1);
  report({ work: `Ten times the input, the worst of ${jobs.length} jobs: ${name}`, measure: "CPU time", ...worst, peerName: "a tenth", unit: "ms", atMost: 12 });
}
