// Plays scenario.txt through the exported drop-in beside it, and writes an answer for each line.
import { readFileSync, writeFileSync } from "node:fs";

import { Broadphase } from "./broadphase.mjs";

const grid = new Broadphase(), ids = [];
const box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

const specialWords = new Map([["inf", Infinity], ["-inf", -Infinity], ["all", undefined]]);
const valueOf = (word) => (specialWords.has(word) ? specialWords.get(word) : Number(word));
const boxOf = ([minX, minY, maxX, maxY]) => Object.assign(box, { minX, minY, maxX, maxY });
const found = (count, idsEach = 1) => [count, ...ids.slice(0, idsEach * count)];

const calls = {
  insert: (id, layer, ...numbers) => grid.insert(id, boxOf(numbers), layer),
  move: (id, ...numbers) => grid.move(id, boxOf(numbers)),
  remove: (id) => grid.remove(id),
  clear: () => grid.clear(),
  has: (id) => [Number(grid.has(id))],
  query: (mask, ...numbers) => found(grid.query(boxOf(numbers), ids, mask)),
  ray: (mask, x, y, toX, toY) => found(grid.queryRay({ x, y }, { x: toX, y: toY }, ids, mask)),
  nearest: (mask, count, range, x, y) => found(grid.queryNearest({ x, y }, count, ids, range, mask)),
  pairs: () => found(grid.findPairs(ids), 2),
  cells() {
    const cells = grid.cells();
    return [cells.length, ...cells.flatMap(({ depth, box }) => [depth, box.minX, box.minY, box.maxX, box.maxY])];
  },
};

function answerTo(line) {
  const [name, ...words] = line.split(" ");
  try {
    return calls[name](...words.map(valueOf))?.join(" ") ?? "ok";
  } catch (error) {
    if (error instanceof RangeError && error.message.startsWith("Broadphase:")) return "refused";
    throw error;
  }
}

const lines = readFileSync("scenario.txt", "utf8").split("\n").filter(Boolean);
writeFileSync("answers.txt", lines.map((line) => `${answerTo(line)}\n`).join(""));
