// Checks gridtune's estimated recommendation against whole games on the real npm quadtrees.
// The variable GRIDTUNE names the program.
import { join } from "node:path";
import process from "node:process";

import { games, ownSetting } from "./games.js";
import { programs, scratch, tune } from "./programs.js";
import { printHead, printRow } from "./table.js";
import { compare, distinct, findBest, isSame } from "./timing.js";

const usage = `usage: run games [SEED]                                  checks every game
       run games SEED GAME                               checks one
       run games SEED GAME record FILE                   records it
       run games SEED GAME time DEPTH,LIMIT[,UPKEEP]...  times it at its own setting and at these
The games are ${Object.keys(games).join(", ")}. UPKEEP is rebuild or update.`;

const mostOverBest = 1.25;
const mostOverOwn = 1.1;

const depths = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const limits = [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 4096];
const neverSplits = { max_depth: 1, cell_limit: 1_000_000 };
const candidates = [
  neverSplits,
  ...depths.flatMap((max_depth) => limits.map((cell_limit) => ({ max_depth, cell_limit }))),
];

/** @param {import("./programs.js").Setting} setting */
const textOf = ({ max_depth, cell_limit }) => `${max_depth}, ${cell_limit}`;

/** Prints the game's row. False if the recommendation is too slow. */
async function check(name, seed) {
  const program = programs[name].open(seed);
  const path = join(scratch, `${name}.csv`);
  await program.record(path);
  const { current, recommended, alternatives } = tune(path);
  const upkeeps = alternatives.filter(({ kind }) => kind === "upkeep");
  // A row names its update form only if that is not the default.
  const settings = [current, recommended, ...upkeeps].map(({ parameters }) => ({
    update_form: "fast",
    ...parameters,
  }));
  const others = candidates.map((candidate) => ({ ...settings[0], ...candidate }));
  const fastest = findBest(program, settings[0], others, settings.slice(0, 2));
  const timings = compare(program, distinct([...settings, fastest]));
  const [best, own, chosen, ...kept] = [fastest, ...settings].map((wanted) =>
    timings.find(({ setting }) => isSame(setting, wanted)),
  );
  const overBest = Math.max(1, chosen.ms / best.ms);
  const overOwn = chosen.ms / own.ms;
  const passes = overBest <= mostOverBest && overOwn <= mostOverOwn;

  const ratios = (row, { ms }) => `${(ms / own.ms).toFixed(2)} (${(row.cost / current.cost).toFixed(2)})`;
  printRow([
    name,
    programs[name].use,
    own.ms.toFixed(3),
    textOf(chosen.setting),
    ratios(recommended, chosen),
    textOf(best.setting),
    overBest.toFixed(2),
    upkeeps
      .map((row, index) => `${row.title} at ${textOf(row.parameters)}: ${ratios(row, kept[index])}`)
      .join("; "),
    passes ? "ok" : "TOO SLOW",
  ]);
  return passes;
}

async function checkAll(names, seed) {
  console.log(`Seed ${seed}. Settings are max depth, cell limit. The own one is ${textOf(ownSetting)}.`);
  console.log("Times are of the whole game, and gridtune's estimates are in brackets.\n");
  printHead([
    "Game",
    "Its tree",
    "Own, ms a frame",
    "Recommended",
    "Over own",
    "Best",
    "Over best",
    "Other upkeep, over own",
    "Verdict",
  ]);
  for (const name of names) if (!(await check(name, seed))) process.exitCode = 1;
}

function printTimes(name, seed, texts) {
  const settings = texts.map((text) => {
    const [depth, limit, upkeep] = text.split(",");
    return { max_depth: Number(depth), cell_limit: Number(limit), upkeep };
  });
  const times = compare(programs[name].open(seed), [ownSetting, ...settings]);
  printHead(["Setting", "ms a frame", "Over own"]);
  for (const [index, { ms }] of times.entries())
    printRow([texts[index - 1] ?? "own", ms.toFixed(3), (ms / times[0].ms).toFixed(2)]);
}

const [seedText = "1", name, job, ...rest] = process.argv.slice(2);
const seed = Number(seedText);
const isKnown = Number.isInteger(seed) && (name === undefined || Object.hasOwn(games, name));
const isSetting = (text) => /^\d+,\d+(,rebuild|,update)?$/.test(text);

if (isKnown && !job) await checkAll(name ? [name] : Object.keys(games), seed);
else if (isKnown && job === "record" && rest.length === 1) await programs[name].open(seed).record(rest[0]);
else if (isKnown && job === "time" && rest.every(isSetting)) printTimes(name, seed, rest);
else {
  console.error(usage);
  process.exitCode = 2;
}
