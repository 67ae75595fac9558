// Compares settings by the time of the whole game, on a machine whose speed drifts.

/** @typedef {import("./programs.js").Program} Program */
/** @typedef {import("./programs.js").Setting} Setting */
/** @typedef {{ setting: Setting, ms: number, hits: number }} Timing Of one frame. */

const warmUpMs = 200;

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {Setting} a @param {Setting} b */
export function isSame(a, b) {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

/** @param {Setting[]} settings */
export function distinct(settings) {
  return settings.filter((setting, index) => settings.findIndex((other) => isSame(setting, other)) === index);
}

/** @param {number} count */
function shuffledIndices(count) {
  const lots = Array.from({ length: count }, Math.random);
  return [...lots.keys()].sort((a, b) => lots[a] - lots[b]);
}

/**
 * In one process, which warms up on the first setting. Each round has one lap of every setting, in a new
 * order.
 * @param {Program} program @param {Setting[]} settings @param {number} rounds @param {number} lapMs
 * @returns {Timing[][]} By round, and then in the order of `settings`.
 */
function playRounds(program, settings, rounds, lapMs) {
  const orders = Array.from({ length: rounds }, () => shuffledIndices(settings.length));
  const laps = orders.flat().map((index) => ({ setting: settings[index], duration: lapMs }));
  const [, ...results] = program.time([{ setting: settings[0], duration: warmUpMs }, ...laps]);
  return orders.map((order, round) =>
    settings.map((setting, index) => ({
      setting,
      ...results[round * settings.length + order.indexOf(index)],
    })),
  );
}

/**
 * Times the settings in turns. The rounds are spread over several processes, since a JIT compiles differently
 * in each. A setting's time is its median, after each round's own slowness has been divided out.
 * @param {Program} program @param {Setting[]} settings
 * @returns {Timing[]}
 */
export function compare(program, settings, { processes = 5, roundsEach = 5 } = {}) {
  const rounds = Array.from({ length: processes }, () =>
    playRounds(program, settings, roundsEach, 20),
  ).flat();
  const typical = settings.map((_, index) => median(rounds.map((round) => round[index].ms)));
  const slowness = rounds.map((round) => median(round.map(({ ms }, index) => ms / typical[index])));
  return rounds[0].map((timing, index) => ({
    ...timing,
    ms: median(rounds.map((round, at) => round[index].ms / slowness[at])),
  }));
}

/** @param {Timing[]} timings @param {number} count */
function fastest(timings, count) {
  return [...timings]
    .sort((a, b) => a.ms - b.ms)
    .slice(0, count)
    .map(({ setting }) => setting);
}

/**
 * The fastest setting that finds all that the game's own does. It comes without its time, because the least
 * of many noisy times is too low: time it afresh.
 * @param {Program} program @param {Setting} own
 * @param {Setting[]} candidates Each gets one short lap, and the front runners get more.
 * @param {Setting[]} favourites These go straight to the last stage.
 */
export function findBest(program, own, candidates, favourites) {
  const [screened] = playRounds(program, distinct([own, ...candidates]), 1, 8);
  const complete = (/** @type {Timing[]} */ timings) =>
    timings.filter(({ hits }) => hits >= screened[0].hits);
  const frontRunners = compare(program, fastest(complete(screened), 24), { processes: 2, roundsEach: 2 });
  const finalists = distinct([...fastest(frontRunners, 6), ...favourites]);
  return fastest(complete(compare(program, finalists, { processes: 3, roundsEach: 4 })), 1)[0];
}
