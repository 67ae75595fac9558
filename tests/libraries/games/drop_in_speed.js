// Times the drop-ins against libraries and textbook quadtrees, through gridtune's own harnesses.
import { record } from "./drop_in_workloads.js";
import { inProject, tune } from "./programs.js";
import { printHead, printRow } from "./table.js";
import { median } from "./timing.js";

/**
 * @typedef {object} Rival
 * @property {string} language @property {string} title @property {string} adapter
 * @property {number[]} [floors] How many times as fast the hash and the quadtree must be.
 * @property {string[]} [options]
 */

/** @param {string} name @param {number[]} [floors] @returns {Rival} */
const library = (name, floors) => ({ language: "JavaScript", title: name, adapter: name, floors });

/** @param {string} language @param {string} extension @param {number} hashFloor @returns {Rival} */
const textbook = (language, extension, hashFloor, options = []) => ({
  language,
  title: "Textbook quadtree",
  adapter: inProject(`resources/adapters/example.${extension}`),
  floors: [hashFloor, 1.2],
  options,
});

const withFloors = [
  library("quadtree-js", [5, 4]),
  library("flatbush", [1.5, 1.1]),
  library("rbush", [1.5, 1.1]),
  textbook("Lua", "lua", 2.5, ["--runtime", "luajit"]),
  textbook("C#", "cs", 2, ["--runtime", "mono"]),
  textbook("GDScript", "gd", 3),
];
const stillFlatbush = {
  ...library("flatbush, built once"),
  adapter: inProject("tests/libraries/games/still_flatbush.mjs"),
};

/** By workload. @type {Record<string, Rival[]>} */
export const rivals = {
  uniform: withFloors,
  clustered: withFloors,
  still: [stillFlatbush, library("rbush")],
  sizes: [library("flatbush"), library("rbush")],
  rays: [library("flatbush"), library("quadtree-ts")],
  nearest: [library("flatbush")],
};

/**
 * One `tune`, which times the rival and both drop-ins within seconds of each other. The rival has its least
 * time under any setting and upkeep, even one that gains too little to be recommended.
 * @param {{ path: string, world: string }} recording @param {Rival} rival
 */
function race({ path, world }, { adapter, options = [] }) {
  const { table, alternatives, notes } = tune(path, [world, "--adapter", adapter, ...options]);
  const own = [...table, ...alternatives.filter(({ kind }) => kind === "upkeep")];
  const ms = Math.min(...own.filter(({ cost, missed }) => cost !== null && !missed).map(({ cost }) => cost));
  if (ms === Infinity) throw new Error(`${adapter} misses results under every setting`);
  const gains = ["hash", "gridtune"].map((target) => {
    const dropIn = alternatives.find((option) => option.kind === "drop-in" && option.target === target);
    if (!dropIn || dropIn.missed > 0) throw new Error(`the drop-in for ${target} failed: ${notes.join(" ")}`);
    return ms / dropIn.cost;
  });
  return { ms, gains };
}

/**
 * False if a floor is missed. Each figure is the median of the runs.
 * @param {string[]} workloads @param {string[]} languages @param {number} seed @param {number} runs
 */
export function checkSpeed(workloads, languages, seed, runs) {
  console.log("\nHow many times as fast as the rival each drop-in is.\n");
  printHead(["Workload", "Language", "Rival", "Rival, ms", "Hash", "Quadtree", "Floors"]);
  const verdicts = workloads.flatMap((workload) => {
    const recording = record(workload, seed);
    const chosen = rivals[workload].filter(({ language }) => languages.includes(language));
    return chosen.map((rival) => {
      const races = Array.from({ length: runs }, () => race(recording, rival));
      const gains = [0, 1].map((index) => median(races.map(({ gains }) => gains[index])));
      const passes = gains.every((gain, index) => gain >= (rival.floors?.[index] ?? 0));
      printRow([
        workload,
        rival.language,
        rival.title,
        median(races.map(({ ms }) => ms)).toPrecision(3),
        ...gains.map((gain) => gain.toFixed(2)),
        `${rival.floors?.join("; ") ?? ""}${passes ? "" : " MISSED"}`,
      ]);
      return passes;
    });
  });
  return verdicts.every(Boolean);
}
