// Checks the drop-ins: their speed against each rival, and that a steady frame allocates nothing.
import process from "node:process";

import { checkAllocation } from "./drop_in_allocation.js";
import { checkSpeed, rivals } from "./drop_in_speed.js";

const workloads = Object.keys(rivals);
const parts = [...workloads, "allocation"];
const languages = { javascript: "JavaScript", lua: "Lua", csharp: "C#", gdscript: "GDScript" };
const usage = `usage: run dropins [SEED] [PART]... [LANGUAGE]... [--runs=N]
  PART      ${parts.join(", ")}
  LANGUAGE  ${Object.keys(languages).join(", ")}
  --runs=N  gives the median of N timings of each row, in place of one
It runs every part and every language, unless some are named.`;

/** @param {string[]} args @returns Null if they make no sense. */
function readArguments(args) {
  const request = { seed: 1, runs: 1, parts: [], languages: [] };
  for (const arg of args) {
    if (/^\d+$/.test(arg)) request.seed = Number(arg);
    else if (/^--runs=[1-9]\d*$/.test(arg)) request.runs = Number(arg.split("=")[1]);
    else if (parts.includes(arg)) request.parts.push(arg);
    else if (Object.hasOwn(languages, arg)) request.languages.push(languages[arg]);
    else return null;
  }
  if (request.parts.length === 0) request.parts = parts;
  if (request.languages.length === 0) request.languages = Object.values(languages);
  return request;
}

/** @param {{ seed: number, runs: number, parts: string[], languages: string[] }} request */
function check({ seed, runs, parts, languages }) {
  const chosen = workloads.filter((workload) => parts.includes(workload));
  const verdicts = [
    chosen.length === 0 || checkSpeed(chosen, languages, seed, runs),
    !parts.includes("allocation") || checkAllocation(languages, seed),
  ];
  const passes = verdicts.every(Boolean);
  console.log(
    `\n${passes ? "Every bound holds" : "A bound is MISSED"}. That took ${process.uptime().toFixed(0)} s.`,
  );
  return passes;
}

const request = readArguments(process.argv.slice(2));
if (request) process.exitCode = check(request) ? 0 : 1;
else {
  console.error(usage);
  process.exitCode = 2;
}
