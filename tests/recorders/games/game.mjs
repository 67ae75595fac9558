// Makes the calls that script.txt lists. tests/recorders/script.hpp describes it.
import { readFileSync } from "node:fs";
import process from "node:process";
import { setTimeout } from "node:timers/promises";

import { Recorder } from "./gridtune_recorder.mjs";

if (process.argv[2] === "old") Reflect.deleteProperty(process, "getBuiltinModule");
console.log((1.5).toLocaleString());

/** @type {Recorder | undefined} */
let recorder;
for (const line of readFileSync("script.txt", "utf8").split("\x1E")) {
  const [call, text, layer, ...rest] = line.split("\x1F");
  const n = [];
  for (let i = 0; i + 1 < rest.length; i += 2) n.push(Number(rest[i]) * 2 ** Number(rest[i + 1]));

  if (call === "open") recorder = new Recorder(text);
  else if (call === "limit") recorder = new Recorder(text, { maxFrames: n[0], maxBytes: n[1] });
  else if (call === "numbered") recorder?.circle(n[0], 0, 0, 1);
  else if (call === "circle") recorder?.circle(text, n[0], n[1], n[2], layer);
  else if (call === "box") recorder?.box(text, n[0], n[1], n[2], n[3], layer);
  else if (call === "passiveCircle") recorder?.passiveCircle(text, n[0], n[1], n[2], layer);
  else if (call === "passiveBox") recorder?.passiveBox(text, n[0], n[1], n[2], n[3], layer);
  else if (call === "queryPoint") recorder?.queryPoint(n[0], n[1], layer, text);
  else if (call === "queryCircle") recorder?.queryCircle(n[0], n[1], n[2], layer, text);
  else if (call === "queryBox") recorder?.queryBox(n[0], n[1], n[2], n[3], layer, text);
  else if (call === "queryRay") recorder?.queryRay(n[0], n[1], n[2], n[3], layer, text);
  else if (call === "queryFirstHit") recorder?.queryFirstHit(n[0], n[1], n[2], n[3], layer, text);
  else if (call === "queryNearest") recorder?.queryNearest(n[0], n[1], n[2], n[3], layer, text);
  else if (call === "queryWithDefaults") recorder?.queryNearest(n[0], n[1]);
  else if (call === "end") recorder?.endFrame();
  else if (call === "close") console.log((await recorder?.close()) ? "closed" : "failed");
  else if (call === "crash") {
    if (!Reflect.has(process, "getBuiltinModule")) {
      // The recorder then writes between a game's ticks, once this module has loaded.
      await import("node:fs");
      await setTimeout();
    }
    process.kill(process.pid, "SIGKILL");
  }
}
