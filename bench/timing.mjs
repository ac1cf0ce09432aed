// Runs programs and measures them from outside.

import { spawnSync } from "node:child_process";

/** GNU time tells the memory. Its CPU times are cut to hundredths of a second, so those are the shell's. */
const TIMED = 'TIMEFORMAT="%3U %3S"; time /usr/bin/time --format=%M "$@"';

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Runs a command to its end, and returns its wall time, CPU time, peak resident memory and output. */
export function run(command) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync("bash", ["-c", TIMED, "bash", ...command], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
  });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${error ?? stderr}`);
  const [kib, user, system] = stderr.trimEnd().split("\n").slice(-2).join(" ").split(" ").map(Number);
  return { ms, cpuMs: 1000 * (user + system), mib: kib / 1024, stdout };
}

/** The median times and greatest memory of each command. They take turns, so that noise falls on all alike. */
export function compare(commands, rounds, tidy) {
  const results = Array.from({ length: rounds }, () => {
    tidy?.();
    return commands.map(run);
  });
  return commands.map((_, index) => ({
    ms: median(results.map((round) => round[index].ms)),
    cpuMs: median(results.map((round) => round[index].cpuMs)),
    mib: Math.max(...results.map((round) => round[index].mib)),
  }));
}

/** Runs tasks in turn, round after round, and gives each one's results. */
export async function inTurns(rounds, ...tasks) {
  const results = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, task] of tasks.entries()) results[index].push(await task());
  }
  return results;
}
