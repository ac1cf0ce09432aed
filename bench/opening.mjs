// The command opening games, and drawing their maps with and without overlays.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { compare } from "./timing.mjs";

export function measure(inputs, games, report) {
  const outputs = join(inputs.folder, "pictures");
  const race = (commands, rounds) => compare(commands, rounds, () => rmSync(outputs, { recursive: true, force: true }));
  const builds = [inputs.retile, inputs.released];
  const time = (work, ours, peer, peerName, atMost) => report({ work, measure: "time", ours: ours.ms, peer: peer.ms, peerName, unit: "ms", atMost });
  const pictures = (program, game, at, ...options) => [program, "convert", game, "--to", "png", "--in-game", "--maps-only", "-o", join(outputs, String(at)), ...options];

  for (const name of ["mz", "mv", "xp", "vx-ace-whole", "2000"]) {
    const [ours, before] = race(builds.map((program) => [program, "info", games.real(name)]), 11);
    const work = `Opening \`real/${name}\``;
    time(work, ours, before, "the release", name === "mz" ? 0.5 : 1.1);
    if (name === "mz") report({ work, measure: "memory", ours: ours.mib, peer: before.mib, peerName: "the release", unit: "MiB", atMost: 0.5 });
  }

  const overlays = ["--grid", "--collision", "--labels"];
  const [plain, ...marked] = race([[], ...overlays].map((option, at) => pictures(inputs.retile, games.real("mz"), at, ...[option].flat())), 3);
  overlays.forEach((option, at) => time(`\`real/mz\` with \`${option}\``, marked[at], plain, "without", 1.5));

  const others = process.env.RETILE_GAMES;
  for (const name of others ? readdirSync(others) : []) {
    const [ours, before] = race(builds.map((program, at) => pictures(program, join(others, name), at)), 3);
    const work = `${name} to in-game PNGs`;
    time(work, ours, before, "the release", 0.5);
    report({ work, measure: "memory", ours: ours.mib, unit: "MiB", atMost: 256 });
  }
}
