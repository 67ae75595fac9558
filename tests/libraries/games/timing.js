// Times a whole game at many settings. Run it in a process of its own, with --single-threaded-gc and
// --expose-gc, since games that share the compiler's knowledge of a library slow each other down.
//   timing.js GAME SEED SETTINGS [best]
// SETTINGS is a JSON array, whose first is the baseline. It prints each with its CPU milliseconds a frame.
// With `best`, it searches for the fastest setting, and prints that last.
import { argv, cpuUsage } from "node:process";

import { games } from "./games.js";

const [name, seed, listed, searches] = argv.slice(2);
const depths = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const limits = [4096, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2];
const neverSplits = { max_depth: 1, cell_limit: 1_000_000 };
const hopeless = 3; // Times the best.

function now() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Starts a fresh game, plays one frame untimed, and then times frames for so many milliseconds. */
function lap(setting, duration) {
  const { play } = games[name].start(Number(seed), setting);
  const hits = play();
  // Two collections make the game's objects old, as in a long game, or the lap would pay for copying them. A full
  // one would also drop compiled code.
  globalThis.gc({ type: "minor" });
  globalThis.gc({ type: "minor" });
  const start = now();
  let frames = 0;
  let elapsed = 0;
  for (let batch = 1; elapsed < duration; batch = Math.ceil(frames / 4)) {
    for (let frame = 0; frame < batch; frame++) play();
    frames += batch;
    elapsed = now() - start;
  }
  return { setting, hits, ms: elapsed / frames };
}

/** Times the settings in turns. Each is judged by its median ratio to the first in the same round. */
function compare(settings, rounds) {
  const times = Array.from({ length: rounds }, (_, round) => {
    const ms = [];
    for (const turn of settings.keys()) {
      const index = (turn + round) % settings.length;
      ms[index] = lap(settings[index], 20).ms;
    }
    return ms;
  });
  const baseline = median(times.map((ms) => ms[0]));
  return settings.map((setting, index) => ({
    setting,
    ms: baseline * median(times.map((ms) => ms[index] / ms[0])),
  }));
}

/** One short lap of each setting, but for those that are deeper than a hopeless one, or that miss more. */
function screen(own) {
  const laps = [own, lap(neverSplits, 8)];
  for (const cell_limit of limits) {
    let shallower = Infinity;
    for (const max_depth of depths) {
      const result = lap({ max_depth, cell_limit }, 8);
      laps.push(result);
      if (result.ms > shallower && result.ms > hopeless * fastest(laps, 1)[0].ms) break;
      shallower = result.ms;
    }
  }
  return laps.filter(({ hits }) => hits >= own.hits);
}

function fastest(results, count) {
  return [...results].sort((a, b) => a.ms - b.ms).slice(0, count);
}

const settingsOf = (results) => results.map(({ setting }) => setting);

const settings = JSON.parse(listed);
const [warm] = settings.map((setting) => lap(setting, 200));
const semifinal = searches ? compare(settingsOf(fastest(screen(warm), 20)), 5) : [];
const final = compare([...settings, ...settingsOf(fastest(semifinal, 5))], 25);
const best = fastest(final.slice(settings.length), 1);
console.log(JSON.stringify([...final.slice(0, settings.length), ...best]));
