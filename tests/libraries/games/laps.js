// Times laps of a whole game. Run it in a process of its own, with --single-threaded-gc and --expose-gc,
// since games that share the compiler's knowledge of a library slow each other down.
//   laps.js GAME SEED LAP...
// Each lap is JSON. programs.js describes a lap, and the line that is printed for it.
import { argv, cpuUsage } from "node:process";

import { games } from "./games.js";

const [name, seed, ...laps] = argv.slice(2);

function now() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

/** @param {{ setting: import("./games.js").Setting, duration: number }} lap */
function time({ setting, duration }) {
  const { play } = games[name].start(Number(seed), setting);
  const hits = play();
  // Two collections make the game's objects old, as in a long game, or the lap would pay for copying them. A
  // full one would also drop compiled code.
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
  return `lap ${elapsed / frames} ${hits}`;
}

console.log(laps.map((text) => time(JSON.parse(text))).join("\n"));
