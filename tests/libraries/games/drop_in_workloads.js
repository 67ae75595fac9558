// The recordings on which the drop-ins are timed. The manual's performance page describes each.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { Field } from "./games.js";
import { scratch } from "./programs.js";

/** @typedef {{ x: number, y: number, w: number, h: number, vx: number, vy: number }} Thing */
/**
 * @typedef {object} Workload
 * @property {number} objects @property {number} density Objects to a unit of area.
 * @property {(field: Field, objects: number) => Thing[]} [scatter] Evenly, if it is left out.
 * @property {(thing: Thing) => void} [move] If it is left out, a thing goes straight and bounces.
 * @property {number} [frames]
 * @property {(field: Field) => string[]} [queries] A frame's rows, from the column `query` on. If there are
 *   none, all objects query.
 */

/** @param {Field} field */
const usualBox = (field) => (place) => ({ ...place, w: field.between(0.5, 1.5), h: field.between(0.5, 1.5) });

/** @param {Field} field @param {number} objects */
const evenly = (field, objects) => field.scatter(objects, usualBox(field), { speed: 0.1 });

/** Sixteen Gaussian blobs, with about 1.5 pairs an object. @param {Field} field @param {number} objects */
function inBlobs(field, objects) {
  const deviation = Math.sqrt(objects / (48 * Math.PI));
  const inside = () => field.between(0.1, 0.9) * field.width;
  const centers = Array.from({ length: 16 }, () => ({ x: inside(), y: inside() }));
  return evenly(field, objects).map((thing, index) => {
    const distance = deviation * Math.sqrt(-2 * Math.log(1 - field.between(0, 1)));
    const angle = field.between(0, 2 * Math.PI);
    return { ...thing, center: centers[index % centers.length], distance, angle, turn: thing.vx / deviation };
  });
}

function orbit(thing) {
  thing.angle += thing.turn;
  thing.x = thing.center.x + thing.distance * Math.cos(thing.angle);
  thing.y = thing.center.y + thing.distance * Math.sin(thing.angle);
}

/** @param {Field} field @param {number} objects */
function ofAllSizes(field, objects) {
  return evenly(field, objects).map((thing, index) => {
    const side = () => (index % 50 === 0 ? field.between(32, 128) : 2 ** field.between(-3, 3));
    return { ...thing, w: side(), h: side() };
  });
}

/** As two columns. @param {Field} field */
const anywhere = (field) => `${field.between(0, field.width)},${field.between(0, field.height)}`;

/** @param {number} count @param {(field: Field) => string} row @returns {Workload["queries"]} */
const repeated = (count, row) => (field) => Array.from({ length: count }, () => row(field));

/** @type {Record<string, Workload>} */
export const workloads = {
  uniform: { objects: 2000, density: 0.75 },
  clustered: { objects: 2000, density: 0.75 / 36, scatter: inBlobs, move: orbit },
  still: {
    objects: 20000,
    density: 0.1,
    move() {},
    frames: 8,
    queries: repeated(20, (field) => `overlap,${anywhere(field)},64,36,,,`),
  },
  sizes: { objects: 2000, density: 0.02, scatter: ofAllSizes },
  rays: {
    objects: 2000,
    density: 0.1,
    queries: repeated(200, (field) => `ray,${anywhere(field)},,,${anywhere(field)},`),
  },
  nearest: {
    objects: 2000,
    density: 0.75 / 36,
    scatter: inBlobs,
    move: orbit,
    queries: repeated(500, (field) => `nearest,${anywhere(field)},,,,,8`),
  },
};

/**
 * Returns the recording's path, and the option that gives its world.
 * @param {string} name @param {number} seed
 */
export function record(name, seed) {
  const { objects, density, scatter = evenly, move, frames = 20, queries } = workloads[name];
  const side = Math.sqrt(objects / density);
  const field = new Field(seed, side, side);
  const things = scatter(field, objects);
  const rows = ["frame,id,query,x,y,w,h,to_x,to_y,k"];
  for (let frame = 0; frame < frames; frame++) {
    for (const [id, thing] of things.entries()) {
      if (move) move(thing);
      else field.move(thing);
      rows.push(`${frame},${id},${queries ? "" : "self"},${thing.x},${thing.y},${thing.w},${thing.h},,,`);
    }
    for (const query of queries?.(field) ?? []) rows.push(`${frame},,${query}`);
  }
  const path = join(scratch, `${name}.csv`);
  writeFileSync(path, `${rows.join("\n")}\n`);
  return { path, world: `--world=0,0,${side},${side}` };
}
