// Records and times whole games, each in its own runtime.
//
// A game in another language is a folder of tests/benchmarks/games, whose program takes these arguments:
//   SEED record FILE FRAMES
//   SEED time LAP...        A lap is its milliseconds, and then the value of each parameter.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

import { recordQuadtree } from "../../../resources/recorders/gridtune_recorder.mjs";
import { games, ownSetting } from "./games.js";

/** @typedef {Record<string, number | string>} Setting */
/** @typedef {{ setting: Setting, duration: number }} Lap */
/**
 * A lap starts a fresh game, plays one frame untimed, and then times frames for `duration` milliseconds. The
 * game prints `lap MS HITS`: the time of a frame, and the hits of the first.
 * @typedef {object} Program
 * @property {(path: string) => unknown} record May return a promise.
 * @property {(laps: Lap[]) => { ms: number, hits: number }[]} time In one process.
 * @property {string[]} options For `gridtune tune`: the adapter, and what the recording does not say.
 */
/** @typedef {{ language: string, use: string, open(seed: number): Program }} Game */

const recordedFrames = 30;
const gridtune = process.env.GRIDTUNE?.includes("/") ? resolve(process.env.GRIDTUNE) : process.env.GRIDTUNE;

/** For recordings, compiled games and Godot's logs. */
export const scratch = mkdtempSync(join(tmpdir(), "gridtune-games-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} path From the top of the project. */
export const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/**
 * Returns what the command printed. If it fails, the error has its standard error.
 * @param {(string | number)[]} words @param {string} [cwd]
 */
export function run(words, cwd = scratch) {
  const [program, ...args] = words.map(String);
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

/**
 * The report of `gridtune tune`, with the seconds that the whole command took. The variable GRIDTUNE names
 * the program. It runs in the folder that has the npm packages.
 * @param {string} path @param {string[]} options
 */
export function tune(path, options = []) {
  const start = Date.now();
  const text = run(
    [gridtune ?? "gridtune", "tune", path, ...options, "--json"],
    inProject("tests/libraries"),
  );
  return { ...JSON.parse(text), seconds: (Date.now() - start) / 1000 };
}

/** @param {string} text @param {Lap[]} laps */
function readLaps(text, laps) {
  const results = [...text.matchAll(/^lap (\S+) (\d+)$/gm)].map(([, ms, hits]) => ({ ms: +ms, hits: +hits }));
  if (results.length !== laps.length)
    throw new Error(`the game played ${results.length} of ${laps.length} laps`);
  return results;
}

/** @param {string} name @returns {Game} */
function javascriptGame(name) {
  const { library, use, start } = games[name];
  const node = [
    process.execPath,
    "--single-threaded-gc",
    "--expose-gc",
    inProject("tests/libraries/games/laps.js"),
  ];
  return {
    language: "JavaScript",
    use: `${library}, ${use}`,
    open: (seed) => ({
      options: ["--adapter", library],
      async record(path) {
        const { tree, play } = start(seed, ownSetting);
        const recorder = recordQuadtree(tree, { path });
        for (let frame = 0; frame < recordedFrames; frame++) play();
        if (!(await recorder.close())) throw new Error(`${name} was not recorded`);
      },
      time: (laps) => readLaps(run([...node, name, seed, ...laps.map((lap) => JSON.stringify(lap))]), laps),
    }),
  };
}

/**
 * @param {object} game
 * @param {string} game.language @param {string} game.use
 * @param {string} game.adapter In tests/benchmarks/games. @param {string[]} [game.options]
 * @param {string[]} game.parameters In the order in which the program takes them.
 * @param {(folder: string) => string[]} game.build Gives the command that starts the program.
 * @returns {Game}
 */
function otherGame({ language, use, adapter, options = [], parameters, build }) {
  const adapterPath = inProject(`tests/benchmarks/games/${adapter}`);
  const wordsOf = (/** @type {Lap} */ lap) => [lap.duration, ...parameters.map((name) => lap.setting[name])];
  return {
    language,
    use,
    open(seed) {
      const command = [...build(join(adapterPath, "..")), seed];
      return {
        options: ["--adapter", adapterPath, ...options],
        record: (path) => run([...command, "record", path, recordedFrames]),
        time: (laps) => readLaps(run([...command, "time", ...laps.flatMap(wordsOf)]), laps),
      };
    },
  };
}

/** @type {Record<string, Game>} */
export const programs = {
  ...Object.fromEntries(Object.keys(games).map((name) => [name, javascriptGame(name)])),
  barrage: otherGame({
    language: "Lua",
    use: "A quadtree, rebuilt; bullets query",
    adapter: "barrage/adapter.lua",
    options: ["--runtime", "luajit", "--world", "0,0,1920,1080"],
    parameters: ["capacity", "levels"],
    build: (folder) => ["luajit", join(folder, "main.lua")],
  }),
  dust: otherGame({
    language: "C#",
    use: "A spatial hash, refilled; everything queries, in clouds",
    adapter: "dust/Adapter.cs",
    options: ["--runtime", "mono"],
    parameters: ["cell_size", "buckets"],
    build(folder) {
      const sources = ["Main.cs", "SpatialHash.cs"].map((name) => join(folder, name));
      const recorder = inProject("resources/recorders/GridtuneRecorder.cs");
      run(["mcs", "-optimize", "-warnaserror", "-out:dust.exe", ...sources, recorder]);
      return ["mono", join(scratch, "dust.exe")];
    },
  }),
  dungeon: otherGame({
    language: "GDScript",
    use: "A quadtree, updated; a few monsters among furniture query",
    adapter: "dungeon/adapter.gd",
    options: ["--runtime", "godot3-server", "--world", "0,0,2048,2048"],
    parameters: ["split_at", "min_size"],
    build: (folder) => ["godot3-server", "-s", join(folder, "main.gd")],
  }),
  belt: otherGame({
    language: "C++",
    use: "A 3D bounding volume hierarchy, rebuilt; miners query wide ranges",
    adapter: "belt/adapter.cpp",
    options: ["--runtime", "g++", "--3d"],
    parameters: ["leaf_size", "median_below"],
    build(folder) {
      run(["g++", "-std=c++20", "-O2", "-o", "belt", join(folder, "main.cpp")]);
      return [join(scratch, "belt")];
    },
  }),
};
