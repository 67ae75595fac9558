// Times the harnesses, and whole sweeps of the example adapters, on moving circles that all query.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Field } from "./games.js";
import { inProject, scratch, tune } from "./programs.js";
import { printHead, printRow } from "./table.js";
import { median } from "./timing.js";

const objects = 2000;
const frames = 300;
const runs = 3;
const hundredSettings = ["--depths", "1-10", "--limits", "2,4,8,16,32,64,128,256,512,1024"];

const languages = [
  { title: "JavaScript", extension: "mjs", mostSeconds: 10, mostNanoseconds: 50 },
  { title: "Lua", extension: "lua", mostSeconds: 30 },
  { title: "C#", extension: "cs", mostSeconds: 30 },
  { title: "GDScript", extension: "gd", mostSeconds: 30 },
  { title: "C++", extension: "cpp", mostSeconds: 30 },
];

/** Returns the recording's path. @param {number} seed */
function recordCircles(seed) {
  const field = new Field(seed, 1600, 900);
  const circles = field.scatter(objects, (place) => place, { speed: 2 });
  const rows = ["frame,id,x,y,radius\n"];
  for (let frame = 0; frame < frames; frame++) {
    for (const [id, circle] of circles.entries()) {
      field.move(circle);
      rows.push(`${frame},${id},${circle.x.toFixed(3)},${circle.y.toFixed(3)},5\n`);
    }
  }
  const path = join(scratch, "circles.csv");
  writeFileSync(path, rows.join(""));
  return path;
}

/** False if a bound is missed. @param {number} seed */
export function checkHarnesses(seed) {
  const path = recordCircles(seed);
  console.log(
    `\nA harness's time to move, insert and query one of ${objects} objects.\n`,
  );
  printHead(["Language", "Runtime", "ns an object", "Bound", "Verdict"]);
  const verdicts = languages.map(({ title, extension, mostNanoseconds }) => {
    const options = ["--adapter", inProject(`tests/benchmarks/idle/idle.${extension}`)];
    const reports = Array.from({ length: runs }, () => tune(path, options));
    const nanoseconds = (1e6 * median(reports.map(({ current }) => current.cost))) / objects;
    const passes = nanoseconds < (mostNanoseconds ?? Infinity);
    printRow([
      title,
      reports[0].runtime,
      nanoseconds.toFixed(0),
      mostNanoseconds ?? "",
      passes ? "ok" : "TOO SLOW",
    ]);
    return passes;
  });
  return verdicts.every(Boolean);
}

/** False if a bound is missed. @param {number} seed */
export function checkDurations(seed) {
  const path = recordCircles(seed);
  console.log(`\nA whole \`tune\` of each example, on ${objects} objects and ${frames} frames.\n`);
  printHead(["Language", "Runtime", "Settings", "Seconds", "Bound", "Verdict"]);
  const verdicts = languages.map(({ title, extension, mostSeconds }) => {
    const adapter = inProject(`resources/adapters/example.${extension}`);
    const { runtime, table, seconds } = tune(path, ["--adapter", adapter, ...hundredSettings]);
    const passes = seconds < mostSeconds;
    printRow([title, runtime, table.length, seconds.toFixed(1), mostSeconds, passes ? "ok" : "TOO SLOW"]);
    return passes;
  });
  return verdicts.every(Boolean);
}
