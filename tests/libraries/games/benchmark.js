// Checks gridtune's estimated recommendation against whole games on the real npm quadtrees.
// The variable GRIDTUNE names the program.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { recordQuadtree } from "../../../resources/recorders/gridtune_recorder.mjs";
import { games, ownSetting } from "./games.js";

const usage = `usage: run games [SEED]                                  checks every game
       run games SEED GAME                               checks one
       run games SEED GAME record FILE                   records it
       run games SEED GAME time DEPTH,LIMIT[,UPKEEP]...  times it at its own setting and at these
The games are ${Object.keys(games).join(", ")}. UPKEEP is rebuild or update.`;

const recordedFrames = 30;
const mostOverBest = 1.25;
const mostOverOwn = 1.1;

async function record(name, seed, path) {
  const { tree, play } = games[name].start(seed, ownSetting);
  const recorder = recordQuadtree(tree, { path });
  for (let frame = 0; frame < recordedFrames; frame++) play();
  if (!(await recorder.close())) throw new Error(`${name} was not recorded`);
}

function jsonFrom(program, args) {
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
}

async function tune(name, seed) {
  const folder = mkdtempSync(join(tmpdir(), "gridtune-games-"));
  try {
    const path = join(folder, `${name}.csv`);
    await record(name, seed, path);
    return jsonFrom(process.env.GRIDTUNE ?? "gridtune", ["tune", path, "--json"]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function time(name, seed, settings, ...options) {
  const script = fileURLToPath(new URL("timing.js", import.meta.url));
  const args = ["--single-threaded-gc", "--expose-gc", script, name, String(seed), JSON.stringify(settings), ...options];
  return jsonFrom(process.execPath, args);
}

const textOf = ({ max_depth, cell_limit }) => `${max_depth}, ${cell_limit}`;
const isSame = (a, b) => textOf(a.setting) === textOf(b.setting);

function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

function printHead(titles) {
  printRow(titles);
  console.log(`|${"---|".repeat(titles.length)}`);
}

/** Prints the game's row. False if the recommendation is too slow. */
async function check(name, seed) {
  const { current, recommended, alternatives } = await tune(name, seed);
  const upkeeps = alternatives.filter(({ kind }) => kind === "upkeep");
  // A row names its update form only if that is not the default.
  const rows = [current, recommended, ...upkeeps];
  const settings = rows.map(({ parameters }) => ({ update_form: "fast", ...parameters }));
  const times = time(name, seed, settings, "best");
  // Two timings of one setting differ by noise alone.
  const own = times[0];
  const chosen = isSame(times[1], own) ? own : times[1];
  const best = [own, chosen, times.at(-1)].reduce((a, b) => (b.ms < a.ms && !isSame(a, b) ? b : a));
  const overBest = isSame(chosen, best) ? 1 : chosen.ms / best.ms;
  const overOwn = chosen.ms / own.ms;
  const passes = overBest <= mostOverBest && overOwn <= mostOverOwn;

  const ratios = (row, { ms }) => `${(ms / own.ms).toFixed(2)} (${(row.cost / current.cost).toFixed(2)})`;
  printRow([
    name,
    games[name].use,
    own.ms.toFixed(3),
    textOf(chosen.setting),
    ratios(recommended, chosen),
    textOf(best.setting),
    overBest.toFixed(2),
    upkeeps
      .map((row, index) => `${row.title} at ${textOf(row.parameters)}: ${ratios(row, times[2 + index])}`)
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
  const times = time(name, seed, [ownSetting, ...settings]);
  printHead(["Setting", "ms a frame", "Over own"]);
  for (const [index, { ms }] of times.entries())
    printRow([texts[index - 1] ?? "own", ms.toFixed(3), (ms / times[0].ms).toFixed(2)]);
}

const [seedText = "1", name, job, ...rest] = process.argv.slice(2);
const seed = Number(seedText);
const isKnown = Number.isInteger(seed) && (name === undefined || Object.hasOwn(games, name));
const isSetting = (text) => /^\d+,\d+(,rebuild|,update)?$/.test(text);

if (isKnown && !job) await checkAll(name ? [name] : Object.keys(games), seed);
else if (isKnown && job === "record" && rest.length === 1) await record(name, seed, rest[0]);
else if (isKnown && job === "time" && rest.every(isSetting)) printTimes(name, seed, rest);
else {
  console.error(usage);
  process.exitCode = 2;
}
