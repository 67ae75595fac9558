// Checks the recommendations of repeated sweeps through an adapter against the time of the whole game.
import { join } from "node:path";

import { programs, scratch, tune } from "./programs.js";
import { printHead, printRow } from "./table.js";
import { compare, distinct, findBest, isSame, median } from "./timing.js";

/** @typedef {import("./programs.js").Setting} Setting */

const mostOverBest = 1.1;
const leastTenthsWithin = 9;

/**
 * Finds the best of the sweeps' settings. Then it times that afresh, in turns with the game's own and with
 * each recommendation. The best is timed twice over, and the two times differ by noise alone.
 * @param {import("./programs.js").Program} program @param {any[]} reports
 */
function timeWholeGame(program, reports) {
  const own = reports[0].current.parameters;
  const swept = distinct(reports.flatMap(({ table }) => table.map(({ parameters }) => parameters)));
  const recommended = reports.map((report) => report.recommended.parameters);
  const best = findBest(program, own, swept, recommended);
  const timings = compare(program, [...distinct([best, own, ...recommended]), best]);
  const timingOf = (/** @type {Setting} */ wanted) => timings.find(({ setting }) => isSame(setting, wanted));
  return {
    swept,
    own: timingOf(own),
    best: timings[0],
    picks: recommended.map(timingOf),
    noise: Math.abs(timings.at(-1).ms / timings[0].ms - 1),
  };
}

/** Prints the game's row. @param {string} name @param {number} seed @param {number} sweeps */
async function check(name, seed, sweeps) {
  const program = programs[name].open(seed);
  const path = join(scratch, `${name}.csv`);
  await program.record(path);
  const reports = Array.from({ length: sweeps }, () => tune(path, program.options));
  const { swept, own, best, picks, noise } = timeWholeGame(program, reports);

  const varied = Object.keys(own.setting).filter((key) =>
    swept.some((other) => other[key] !== own.setting[key]),
  );
  const textOf = ({ setting }) => varied.map((key) => setting[key]).join(", ");
  // A setting that misses collisions is wrong at any speed.
  const overBest = (pick) => (pick.hits < own.hits ? Infinity : Math.max(1, pick.ms / best.ms));
  const within = picks.filter((pick) => overBest(pick) <= mostOverBest).length;
  const passes = 10 * within >= leastTenthsWithin * sweeps;
  printRow([
    name,
    programs[name].language,
    `${within} of ${sweeps}`,
    Math.max(...picks.map(overBest)).toFixed(2),
    `${(100 * noise).toFixed(0)}%`,
    own.ms.toFixed(3),
    median(picks.map(({ ms }) => own.ms / ms)).toFixed(2),
    median(reports.map(({ current, recommended }) => current.cost - recommended.cost)).toFixed(3),
    median(picks.map(({ ms }) => own.ms - ms)).toFixed(3),
    median(reports.map(({ seconds }) => seconds)).toFixed(1),
    passes ? "ok" : "TOO SLOW",
  ]);

  const tally = [...new Set(picks)]
    .sort((a, b) => a.ms - b.ms)
    .map(
      (pick) =>
        `${picks.filter((other) => other === pick).length} × ${textOf(pick)} (${overBest(pick).toFixed(2)})`,
    );
  return {
    passes,
    settings: [name, varied.join(", "), swept.length, textOf(own), textOf(best), tally.join("; ")],
  };
}

/** False if a bound is missed. @param {string[]} names @param {number} seed @param {number} sweeps */
export async function checkRecommendations(names, seed, sweeps) {
  console.log(
    `\nRecommendations against whole games, with seed ${seed}. Gains and savings are medians, a frame.\n`,
  );
  printHead([
    "Game",
    "Language",
    `Within ${mostOverBest.toFixed(2)}`,
    "Worst",
    "Noise",
    "Own, ms",
    "Gain",
    "Predicted saving, ms",
    "Real saving, ms",
    "Sweep, s",
    "Verdict",
  ]);
  const results = [];
  for (const name of names) results.push(await check(name, seed, sweeps));
  console.log();
  printHead(["Game", "Parameters", "Settings", "Own", "Best", "Recommended, and over the best"]);
  for (const { settings } of results) printRow(settings);
  return results.every(({ passes }) => passes);
}
