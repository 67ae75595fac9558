// The adapter of both drop-ins. gridtune writes it beside the exported file.
import { Broadphase, collisionMasks } from "./broadphase.mjs";

export const parameters = { cell_size: { value: 64 }, max_depth: { value: 8 }, cell_limit: { value: 16 } };

/** As signed integers, which V8 passes without allocating. */
const masks = Int32Array.from(collisionMasks);

/** What a search writes. Shortening an array makes V8 allocate, so the harness gets views, which are kept. */
let ids = new Int32Array(1024);
/** @type {Int32Array[]} The view of each length. */
let views = new Array(ids.length + 1);
/** @param {number} count */
const firstIds = (count) => (views[count] ??= ids.subarray(0, count));

/** @type {number[]} Its length changes little between frames, so V8 keeps its storage. */
const pairs = [];

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting, world) {
  const options = { cellSize: setting.cell_size, maxDepth: setting.max_depth, cellLimit: setting.cell_limit, world };
  return new Adapter(new Broadphase(options));
}

/** @typedef {import("../types.js").GameObject} GameObject */
/** @typedef {import("../types.js").Point} Point */

/** A class, so that every setting runs the same compiled code. */
class Adapter {
  /** @param {Broadphase} grid */
  constructor(grid) { this.grid = grid; }

  /** @param {GameObject} object */
  insert(object) {
    if (object.id >= ids.length) {
      ids = new Int32Array(2 * object.id);
      views = new Array(ids.length + 1);
    }
    this.grid.insert(object.id, object, object.layer);
  }

  /** @param {GameObject} object */
  move(object) { this.grid.move(object.id, object); }

  /** @param {GameObject} object */
  remove(object) { this.grid.remove(object.id); }

  clear() { this.grid.clear(); }

  /** @param {GameObject} area */
  query(area) { return firstIds(this.grid.query(area, ids, masks[area.layer])); }

  /** @param {Point} from @param {Point} to */
  ray(from, to) { return firstIds(this.grid.queryRay(from, to, ids)); }

  /** @param {Point} point @param {number} count @param {number} range */
  nearest(point, count, range) { return firstIds(this.grid.queryNearest(point, count, ids, range)); }

  pairs() {
    pairs.length = 2 * this.grid.findPairs(pairs);
    return pairs;
  }
}
