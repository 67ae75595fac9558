// Plays one of the loops that games have around a quadtree: node loops.mjs LOOP [FRAMES]
// The tree has 30 objects. Each loop gives the calls of one frame.
import { createRequire } from "node:module";
import process from "node:process";
import { setTimeout } from "node:timers/promises";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const [loop, frames = 12] = process.argv.slice(2);
const load = createRequire(import.meta.url);
const { Quadtree, Rectangle } = load("@timohausmann/quadtree-ts");
const world = { x: 0, y: 0, width: 400, height: 300 };
const tree = loop.startsWith("quadtree-js")
  ? new (load("@timohausmann/quadtree-js"))(world)
  : new Quadtree({ ...world, minLevels: loop === "least depth" ? 2 : 0 });

let serial = 0;
const make = () => new Rectangle({ x: (++serial * 97) % 390, y: (serial * 61) % 290, width: 8, height: 8 });
const objects = Array.from({ length: 30 }, make);
const bullets = Array.from({ length: 5 }, make);
const scratch = [make(), make()];
const [player] = objects;

/** @typedef {(object: any) => unknown} Step */
/** @type {Step} */
const move = (object) => Object.assign(object, { x: (object.x + 1) % 390 });
/** @type {Step} */
const insert = (object) => tree.insert(object);
/** @type {Step} */
const remove = (object) => tree.remove(object);
/** @type {Step} */
const update = (object) => tree.update(move(object), true);
/** @type {Step} */
const retrieve = (object) => tree.retrieve(object);
const fresh = () => retrieve(make());
const reused = () => retrieve(move(scratch[0]));
/** One pass over a list, with all the steps for each object. @param {any[]} list @param {Step[]} steps */
const each = (list, ...steps) => list.forEach((object) => steps.forEach((step) => step(object)));
/** @param {number} index */
const replace = (index) => (tree.remove(objects[index], true), insert((objects[index] = make())));
const rebuild = () => (tree.clear(), each(objects, move, insert));

/** @type {Record<string, (frame: number) => unknown>} */
const loops = {
  rebuild: () => (rebuild(), each(objects, retrieve)),
  "rebuild, cursor": () => (rebuild(), fresh()),
  "rebuild, two passes": () => (rebuild(), each(objects, retrieve), each(objects, retrieve)),
  "rebuild, then some updates": () => (rebuild(), each(objects.slice(0, 4), retrieve, update, reused)),
  "rebuild, retrieve before insert": () => (tree.clear(), each(objects, move, retrieve, insert)),
  "rebuild, clear last": () => (each(objects, move, insert), each(objects, retrieve), tree.clear()),
  "rebuild, ticks": async () => (rebuild(), await setTimeout(2), fresh(), await setTimeout(2), fresh()),
  "least depth": () => (rebuild(), fresh()),
  update: () => (each(objects, update), each(bullets, retrieve)),
  "update, plain": () => (each(objects, (object) => tree.update(move(object))), fresh()),
  "update, plain only later": async (frame) => {
    if (frame >= 70) tree.update(move(player));
    fresh();
    await setTimeout(2);
  },
  "update, one axis at a time": () => (each(objects, update, update), fresh()),
  "update, two passes": () => (each(objects, update), each(objects, retrieve), each(objects, retrieve)),
  "update, interleaved": () => each(objects, update, retrieve),
  "update, interleaved with reused queries": () => each(objects, update, () => each(scratch, retrieve)),
  "update, retrieve first": () => (each(objects, retrieve), each(bullets, fresh), each(objects, update)),
  "update, each retrieves first": () => each(objects, retrieve, update),
  "update, out while it retrieves": () => each(objects, remove, move, retrieve, insert),
  "update, all out and then in": () => {
    each(objects, (object) => tree.remove(object, true));
    each(objects, move, insert);
    fresh();
  },
  "update, a hit teleports": (frame) => {
    each(objects, update);
    each(bullets, retrieve, (bullet) => bullet === bullets[2] && update(objects[(7 * frame + 3) % 29]));
  },
  "update, a hit kills": (frame) => {
    each(objects, update);
    each(bullets, retrieve, (bullet) => bullet === bullets[2] && replace((7 * frame + 3) % 30));
  },
  "update, a new level": (frame) => {
    if (frame === 6) rebuild();
    each(objects, update);
    fresh();
  },
  "update, new objects": () => (objects.forEach((_, index) => replace(index)), each(bullets, fresh)),
  "update, unmoved": () => (each(objects, (object) => tree.update(object, true)), fresh()),
  "static, one mover": () => (update(player), each(bullets, fresh)),
  "static, one mover and a reused query": () => (update(player), each(bullets, reused)),
  "static, another mover each time": (frame) => (update(objects[frame % 30]), each(bullets, reused)),
  "static, a rare mover": (frame) => (frame % 4 === 1 && update(player), each(objects, retrieve)),
  "static, all retrieve": () => each(objects, retrieve),
  "static, all retrieve twice": () => each(objects, retrieve, retrieve),
  "static, lasting queries": () => each(bullets, move, retrieve),
  "static, ticks": async () => (each(bullets, reused), await setTimeout(2)),
  "static, no sign of a frame": () => Array.from({ length: 256 }, reused),
  "quadtree-js, rebuild": () => (rebuild(), each(objects, retrieve), reused()),
  "quadtree-js, static": () => each(bullets, retrieve),
};

const recorder = recordQuadtree(tree);
if (/update,|static|^update$/.test(loop)) each(objects, insert);
for (let frame = 0; frame < Number(frames); frame++) {
  const tick = loops[loop](frame);
  if (tick instanceof Promise) await tick;
}
// Without this, the recording ends as the program does.
if (loop !== "static, one mover") await recorder.close();
