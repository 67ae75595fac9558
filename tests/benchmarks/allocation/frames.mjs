// Prints the bytes that a drop-in allocates in a cycle of steady frames, and then those of a cycle with one
// more object. The arguments are the drop-in's file, a seed and the upkeep.
import process from "node:process";
import { pathToFileURL } from "node:url";
import { getHeapStatistics } from "node:v8";

import { Field } from "../../libraries/games/games.js";
import { median } from "../../libraries/games/timing.js";

const [file, seed, upkeep] = process.argv.slice(2);
const { Broadphase } = await import(pathToFileURL(file).href);

const objects = 1000;
const framesInCycle = 60;
const searches = 20;

// A cycle ends where it began. On the way the crowd gathers and parts, so that cells split and merge, and
// fill and empty. All of the input is made here, so that the frames allocate only what the drop-in does.
const field = new Field(Number(seed), 1024, 1024);
const bodies = Array.from({ length: objects }, (_, id) => ({
  x: field.between(-600, 600),
  y: field.between(-600, 600),
  side: id === 0 ? 3000 : field.between(2, id % 50 === 0 ? 200 : 12),
}));
const frames = Array.from({ length: framesInCycle }, (_, frame) => {
  const spread = 0.7 + 0.3 * Math.cos((2 * Math.PI * frame) / framesInCycle);
  const points = bodies.map(({ x, y }) => ({ x: 512 + x * spread, y: 512 + y * spread }));
  const boxes = points.map(({ x, y }, id) => {
    const { side } = bodies[id];
    return { minX: x, minY: y, maxX: x + side, maxY: y + side };
  });
  return { points, boxes };
});

const grid = new Broadphase();
const ids = [];
const pairs = [];
const madeOnPurpose = [{}];

/** @param {number} frame */
function playFrame(frame) {
  const { points, boxes } = frames[frame];
  if (upkeep === "rebuild") grid.clear();
  else for (let id = frame; id < objects; id += framesInCycle) if (grid.has(id)) grid.remove(id);
  for (let id = 0; id < objects; id++) {
    if (grid.has(id)) grid.move(id, boxes[id]);
    else grid.insert(id, boxes[id]);
  }
  grid.findPairs(pairs);
  for (let id = 0; id < searches; id++) {
    grid.query(boxes[id], ids);
    grid.query(boxes[50 * id], ids, 1);
    grid.queryRay(points[id], points[id + 1], ids);
    grid.queryNearest(points[id], 8, ids);
    grid.queryNearest(points[id], 100, ids, 90.5, 1);
  }
}

function playCycle() {
  for (let frame = 0; frame < framesInCycle; frame++) playFrame(frame);
}

function playCycleWithObject() {
  playCycle();
  madeOnPurpose[0] = {};
}

/** Typed arrays keep their contents outside the heap. */
function bytesInUse() {
  const statistics = getHeapStatistics();
  return statistics.used_heap_size + statistics.external_memory;
}

/** The median of several tries, since the compiler sometimes uses the heap too. @param {() => void} work */
function bytesOf(work) {
  const tries = Array.from({ length: 7 }, () => {
    globalThis.gc({ type: "minor" });
    const first = bytesInUse();
    const before = bytesInUse();
    work();
    const after = bytesInUse();
    // Taking the figure allocates too.
    return after - before - (before - first);
  });
  return median(tries);
}

for (let cycle = 0; cycle < 20; cycle++) playCycle();
console.log(`${bytesOf(playCycle)} ${bytesOf(playCycleWithObject)}`);
