// Measures the bytes that the JavaScript and C# drop-ins allocate in steady frames.
//
// Each program of tests/benchmarks/allocation takes a seed and an upkeep. It prints the bytes of one cycle of
// frames, and then those of a cycle in which it makes one small object itself.
import process from "node:process";

import { inProject, run } from "./programs.js";
import { printHead, printRow } from "./table.js";

/** @param {string} file @returns {string[]} The command that starts the program. */
function javascript(file) {
  // The young generation must be large enough for no collection to fall in a cycle.
  const flags = ["--expose-gc", "--min-semi-space-size=64", "--max-semi-space-size=64"];
  const program = inProject("tests/benchmarks/allocation/frames.mjs");
  return [process.execPath, ...flags, program, inProject(`resources/dropins/${file}.mjs`)];
}

/** @param {string} file @param {string[]} [flags] */
function csharp(file, flags = []) {
  const sources = ["tests/benchmarks/allocation/Frames.cs", `resources/dropins/${file}.cs`].map(inProject);
  run(["mcs", "-optimize", "-warnaserror", "-out:frames.exe", ...flags, ...sources]);
  return ["mono", "frames.exe"];
}

const in3d = ["-define:BROADPHASE_3D"];
const dropIns = [
  { language: "JavaScript", title: "Hash", build: () => javascript("spatial_hash") },
  { language: "JavaScript", title: "Quadtree", build: () => javascript("quadtree") },
  { language: "C#", title: "Hash", build: () => csharp("spatial_hash") },
  { language: "C#", title: "Quadtree", build: () => csharp("quadtree") },
  { language: "C#", title: "3D hash", build: () => csharp("spatial_hash", in3d) },
  { language: "C#", title: "Octree", build: () => csharp("quadtree", in3d) },
];

/** False if a drop-in allocates. @param {string[]} languages @param {number} seed */
export function checkAllocation(languages, seed) {
  console.log("\nThe bytes allocated in a cycle of steady frames.\n");
  printHead(["Language", "Drop-in", "Updated", "Rebuilt", "With one object made on purpose"]);
  const chosen = dropIns.filter(({ language }) => languages.includes(language));
  const verdicts = chosen.map(({ language, title, build }) => {
    const command = build();
    const results = ["update", "rebuild"].map((upkeep) => {
      const [bytes, withObject] = run([...command, seed, upkeep]).split(" ").map(Number);
      if (bytes === 0 && !(withObject > 0)) throw new Error(`an allocation in ${language} went unseen`);
      return { bytes, withObject };
    });
    const cells = results.map(({ bytes }) => (bytes === 0 ? 0 : `${bytes} MISSED`));
    printRow([language, title, ...cells, results[0].withObject]);
    return results.every(({ bytes }) => bytes === 0);
  });
  return verdicts.every(Boolean);
}
