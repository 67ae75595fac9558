// Checks `gridtune tune --adapter`: its recommendations, the time of a sweep, and the cost of the harnesses.
import process from "node:process";

import { checkDurations, checkHarnesses } from "./adapter_speed.js";
import { checkRecommendations } from "./adapter_picks.js";
import { programs } from "./programs.js";

const games = Object.keys(programs);
const parts = ["harness", "duration", "games"];
const usage = `usage: run adapters [SEED] [PART or GAME]... [--sweeps=N]
  harness   the cost of each language's harness, with an adapter that does nothing
  duration  the time of a sweep of each language's example
  games     the recommendations of N sweeps, 10 by default, against the time of each whole game
With none of these, it runs all three. The games are ${games.join(", ")}.`;

/** @param {string[]} args @returns Null if they make no sense. */
function readArguments(args) {
  const request = { seed: 1, sweeps: 10, names: [] };
  for (const arg of args) {
    if (/^\d+$/.test(arg)) request.seed = Number(arg);
    else if (/^--sweeps=[1-9]\d*$/.test(arg)) request.sweeps = Number(arg.split("=")[1]);
    else if (parts.includes(arg) || games.includes(arg)) request.names.push(arg);
    else return null;
  }
  return request.names.length > 0 ? request : { ...request, names: parts };
}

/** @param {{ seed: number, sweeps: number, names: string[] }} request */
async function check({ seed, sweeps, names }) {
  const chosen = games.filter((game) => names.includes(game) || names.includes("games"));
  const verdicts = [
    !names.includes("harness") || checkHarnesses(seed),
    !names.includes("duration") || checkDurations(seed),
    chosen.length === 0 || (await checkRecommendations(chosen, seed, sweeps)),
  ];
  const passes = verdicts.every(Boolean);
  console.log(
    `\n${passes ? "Every bound holds" : "A bound is MISSED"}. That took ${process.uptime().toFixed(0)} s.`,
  );
  return passes;
}

const request = readArguments(process.argv.slice(2));
if (request) process.exitCode = (await check(request)) ? 0 : 1;
else {
  console.error(usage);
  process.exitCode = 2;
}
