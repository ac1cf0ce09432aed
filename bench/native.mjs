// The command line against its peers and its release, and against itself on a tenth of the work.

import { rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { compare, run } from "./timing.mjs";

const ROUNDS = 5;
const MEMORY_MIB = 128;

/** Debian's Python, which is the one that sees Debian's NumPy and Pillow. */
function python(script, ...parameters) {
  return ["/usr/bin/python3", join(import.meta.dirname, script), ...parameters];
}

export function measure(inputs, report) {
  const { retile, released, folder } = inputs;
  const [ourFile, peerFile, outputs] = ["ours.png", "peer.png", "outputs"].map((name) => join(folder, name));

  function race(work, command, peerName, peerCommand, speedUp) {
    const [before, ours, peer] = compare([command.with(0, released), command, peerCommand], ROUNDS);
    run(python("same_picture.py", ourFile, peerFile));
    const row = { work, peerName };
    report({ ...row, measure: "time", ours: ours.ms, peer: peer.ms, unit: "ms", atMost: 1 / speedUp });
    report({ ...row, measure: "CPU time", ours: ours.cpuMs, peer: peer.cpuMs, unit: "ms", atMost: 1 / speedUp });
    report({ work, measure: "time", ours: ours.ms, peer: before.ms, peerName: "the release", unit: "ms", atMost: 1.1 });
    const [ourBytes, peerBytes] = [statSync(ourFile).size, statSync(peerFile).size];
    report({ ...row, measure: "file", ours: ourBytes, peer: peerBytes, unit: "bytes", atMost: 1 });
    const measure = `memory (peer: ${Math.round(peer.mib)} MiB)`;
    report({ work, measure, ours: ours.mib, unit: "MiB", atMost: MEMORY_MIB });
  }

  function scale(work, command, small, large) {
    // Replacing a file makes the file system flush it, which would measure the disk.
    const tidy = () => rmSync(outputs, { recursive: true, force: true });
    const elsewhere = (part) => (part.startsWith(outputs) ? `${part}-released` : part);
    const [tenth, whole, before] = compare([command(small), command(large), command(large).with(0, released).map(elsewhere)], ROUNDS, tidy);
    report({ work, measure: "time", ours: whole.ms, peer: before.ms, peerName: "the release", unit: "ms", atMost: 1.1 });
    const row = { work, peerName: "a tenth", atMost: 12 };
    report({ ...row, measure: "time", ours: whole.ms, peer: tenth.ms, unit: "ms" });
    report({ ...row, measure: "memory", ours: whole.mib, peer: tenth.mib, unit: "MiB" });
  }

  const render = (files) => [retile, "render", ...files, "-o", ourFile];
  const sheet = (tst) => [retile, "sheet", tst, "-o", ourFile];
  const convert = (files) => [retile, "convert", files, "--to", "png", "-o", join(outputs, basename(files))];

  const [map, tst] = [inputs.tmx(256, 3), inputs.tst(16384)];
  race("256×256×3 .tmx to PNG", render(map), "tmxrasterizer", ["tmxrasterizer", map[0], peerFile], 5);
  race("16,384-tile .tst to PNG", sheet(tst), "NumPy, Pillow", python("tst_to_png.py", tst, peerFile, "128"), 6);
  scale("65,530 tiles to PNG", sheet, inputs.tst(6553), inputs.tst(65530));
  scale("316×316×3 cells to PNG", render, inputs.tmx(100, 3), inputs.tmx(316, 3));
  scale("5,000 files to PNG", convert, inputs.files(500), inputs.files(5000));
}
