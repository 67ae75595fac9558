// Plays with a real quadtree: node quadtree_game.mjs LIBRARY STYLE [record]. NODE_PATH finds the library.
// Prints as JSON what each frame held, and all that the tree answered.
import { createRequire } from "node:module";
import { argv } from "node:process";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const [library, style, record] = argv.slice(2);
const exported = createRequire(import.meta.url)(`@timohausmann/${library}`);
const isTs = library === "quadtree-ts";
const world = { x: -20.5, y: 10, width: 400, height: 300 };
const tree = isTs
  ? new exported.Quadtree({ ...world, maxObjects: 3, maxLevels: 5 })
  : new exported(world, 3, 5);

/** @typedef {{ id: number, kind: string, shape: any }} Entity */

/** @param {string} kind @param {number} x @param {number} y */
function placeOf(kind, x, y) {
  if (kind === "Circle") return { x, y, r: 4.3 };
  if (kind === "Line") return { x1: x, y1: y, x2: x - 7.1, y2: y + 12.7 };
  return { x, y, width: 9.1, height: 5.3 };
}

/** @param {Entity} entity @param {number} frame */
function move({ id, kind, shape }, frame) {
  Object.assign(shape, placeOf(kind, ((id * 97) % 350) + frame / 3, 20 + ((id * 61) % 250) + frame / 7));
}

/** @param {number} id @returns {Entity} */
function spawn(id) {
  const kind = isTs ? ["Rectangle", "Circle", "Line"][id % 3] : "Rectangle";
  const entity = { id, kind, shape: isTs ? new exported[kind]({}) : {} };
  entity.shape.data = entity;
  move(entity, 0);
  return entity;
}

let entities = Array.from({ length: 40 }, (_, id) => spawn(id));
const cursor = spawn(999);
if (style !== "clear") for (const { shape } of entities) tree.insert(shape);

const recorder = record && recordQuadtree(tree, { queries: true, layerOf: (shape) => shape.data.kind });

const frames = [];
/** @type {unknown[]} */
const answers = [Object.keys(tree), typeof tree.remove];
for (let frame = 0; frame < 6; frame++) {
  if (style === "clear") tree.clear();
  for (const entity of entities) {
    const rests = style !== "clear" && (frame === 0 || entity.id % 5 === 4);
    if (rests) continue;
    move(entity, frame);
    if (style === "reinsert") answers.push(tree.remove(entity.shape));
    answers.push(style === "update" ? tree.update(entity.shape, true) : tree.insert(entity.shape));
  }
  const born = spawn(40 + frame);
  entities.push(born);
  tree.insert(born.shape);

  for (const { shape } of [cursor, ...entities])
    answers.push(tree.retrieve(shape).map((/** @type {any} */ other) => other.data.id));
  frames.push([cursor, ...entities].map(({ id, kind, shape }) => ({ ...shape, id, kind, data: undefined })));

  if (frame === 5) break;
  const [dead] = entities;
  entities = entities.slice(1);
  if (isTs) answers.push(tree.remove(dead.shape));
}

if (recorder) await recorder.close();
console.log(JSON.stringify({ frames, answers }));
