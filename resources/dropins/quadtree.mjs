// A quadtree that finds which boxes touch. Its cells split and merge as objects move, and a steady frame
// allocates nothing. Objects outside the world belong to the cells on its border, and are never missed.
// It runs in browsers and in Node.js. Made by gridtune, under the MIT licence: yours to keep and change.

// gridtune: begin scene
export const defaults = { maxDepth: 8, cellLimit: 16 };
export const world = { minX: 0, minY: 0, maxX: 1024, maxY: 1024 };
export const layers = { "default": 0 };
export const collisionMasks = [0x1];
const passiveLayers = 0x0;
// gridtune: end scene

/** @typedef {{ minX: number, minY: number, maxX: number, maxY: number }} Box */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {number[] | Int32Array} Ids A search fills it from index 0. What lies past its count is stale. */

const idLimit = 1 << 22, allLayers = -1;
/** For each layer, the mask of the layers with which it makes pairs. */
const pairMasks = Int32Array.from(collisionMasks, (mask, layer) =>
  (passiveLayers >> layer) & 1 ? mask & ~passiveLayers : mask);
/** The root is 65,536 steps wide, so the tree works in integers. A span is a box in steps. */
const greatestDepth = 16, steps = 1 << greatestDepth;

// An entry puts one object in one leaf. It is two integers, known by their offset, and 0 ends a list.
const NEXT = 0, ID = 1, entrySize = 2;

class Cell {
  x = 0; // Its first step.
  y = 0;
  shift = 0; // It is 2 ** shift steps wide.
  count = 0; // The objects that touch it and count toward a split.
  head = 0; // A leaf's first entry.
  /** @type {Cell[] | null} Bit 0 of the index picks the upper half in x, and bit 1 in y. */
  children = null;
  /** A box that holds every point of the cell, for rays and nearest searches. */
  bounds = new Float64Array(4);
}

export class Broadphase {
  #leastShift = 0;
  #cellLimit = 0;
  #originX = NaN;
  #originY = NaN;
  #step = NaN;

  // These are indexed by id.
  #boxes = new Float64Array(4 * 64); // minX, minY, maxX, maxY
  #spans = new Int32Array(4 * 64);
  #layerBits = new Int32Array(64); // 1 << layer, or 0 if the id is not stored.
  #shifts = new Int32Array(64); // No leaf that holds the object has a lower shift.
  #seen = new Float64Array(64); // The last search that met it, so that each reports it once.

  #root = new Cell();
  /** @type {Cell[] | null} Four cells to use again. The first one's `children` are the next four. */
  #spareCells = null;
  #entries = new Int32Array(entrySize * 64);
  #entriesEnd = entrySize;
  #freeEntry = 0;
  #span = new Int32Array(4); // That of a query, or that which a moving object had.
  #search = 0;
  #ranking = new Ranking();

  /** @param {{ maxDepth?: number, cellLimit?: number, world?: Box }} setting */
  constructor({ maxDepth = defaults.maxDepth, cellLimit = defaults.cellLimit, world: box = world } = {}) {
    if (maxDepth >>> 0 !== maxDepth || maxDepth > greatestDepth)
      refuse(`maxDepth is a whole number from 0 to ${greatestDepth}, not ${maxDepth}`);
    if (!Number.isInteger(cellLimit) || cellLimit < 1) refuse(`cellLimit is a whole number from 1, not ${cellLimit}`);
    checkBox(box);
    this.#step = Math.max(box.maxX - box.minX, box.maxY - box.minY) / steps;
    if (!(this.#step > 0 && this.#step < Infinity)) refuse("the world must have a finite size over 0");
    this.#originX = box.minX;
    this.#originY = box.minY;
    this.#leastShift = greatestDepth - maxDepth;
    this.#cellLimit = Math.min(cellLimit, idLimit);
    this.#place(this.#root, 0, 0, greatestDepth);
  }

  /**
   * Stores an object, and copies its box. Memory grows with the greatest id, so use ids again.
   * @param {number} id @param {Box} box @param {number} layer
   */
  insert(id, box, layer = 0) {
    if (id >>> 0 !== id || id >= idLimit) refuse(`an id is a whole number from 0 to ${idLimit - 1}, not ${id}`);
    if (this.has(id)) refuse(`the id ${id} is already stored`);
    if (layer >>> 0 !== layer || layer >= pairMasks.length) refuse(`there is no layer ${layer}`);
    checkBox(box);
    if (id >= this.#layerBits.length) this.#makeRoomFor(id);
    this.#layerBits[id] = 1 << layer;
    this.#shifts[id] = greatestDepth;
    this.#setBox(id, box);
    this.#update(this.#root, id, 0, 1);
  }

  /** @param {number} id @param {Box} box */
  move(id, box) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    checkBox(box);
    const spans = this.#spans, old = this.#span, at = 4 * id;
    for (let i = 0; i < 4; i++) old[i] = spans[at + i];
    this.#setBox(id, box);
    const changedBits =
      (old[0] ^ spans[at]) | (old[1] ^ spans[at + 1]) | (old[2] ^ spans[at + 2]) | (old[3] ^ spans[at + 3]);
    if (changedBits >> this.#shifts[id] === 0) return;
    this.#shifts[id] = greatestDepth;
    this.#update(this.#root, id, 1, 1);
  }

  /** @param {number} id */
  remove(id) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    for (let i = 0; i < 4; i++) this.#span[i] = this.#spans[4 * id + i];
    this.#update(this.#root, id, 1, 0);
    this.#layerBits[id] = 0;
  }

  clear() {
    for (let entry = entrySize; entry < this.#entriesEnd; entry += entrySize)
      this.#layerBits[this.#entries[entry + ID]] = 0;
    this.#releaseChildren(this.#root);
    this.#entriesEnd = entrySize;
    this.#root.count = this.#root.head = this.#freeEntry = 0;
  }

  /** @param {number} id */
  has(id) {
    return id >>> 0 === id && id < this.#layerBits.length && this.#layerBits[id] !== 0;
  }

  /**
   * Finds the pairs whose boxes touch and whose layers collide, as a0, b0, a1, b1 and so on.
   * @param {Ids} pairs @returns {number} The number of pairs.
   */
  findPairs(pairs) {
    return this.#pairsIn(this.#root, pairs, 0) / 2;
  }

  /**
   * Finds the objects whose boxes touch a box, in no order.
   * @param {Box} box @param {Ids} ids @param {number} mask A bit for each layer to find.
   * @returns {number} The number of ids.
   */
  query(box, ids, mask = allLayers) {
    checkBox(box);
    this.#search++;
    this.#writeSpan(box, this.#span, 0);
    return this.#queryIn(this.#root, box, ids, mask, 0);
  }

  /**
   * Finds the objects whose boxes a segment touches, in the order in which it enters them.
   * @param {Point} from @param {Point} to @param {Ids} ids @param {number} mask
   * @returns {number} The number of ids.
   */
  queryRay(from, to, ids, mask = allLayers) {
    checkPoint(from);
    checkPoint(to);
    this.#search++;
    this.#ranking.start(from, to, idLimit, 1);
    this.#rankIn(this.#root, from, mask);
    return this.#ranking.finish(ids);
  }

  /**
   * Finds the `count` objects whose boxes are nearest to a point and within `range`, nearest first.
   * @param {Point} point @param {number} count @param {Ids} ids @param {number} range @param {number} mask
   * @returns {number} The number of ids.
   */
  queryNearest(point, count, ids, range = Infinity, mask = allLayers) {
    checkPoint(point);
    if (!(count >= 0 && range >= 0)) refuse(`count and range must be 0 or more, but are ${count} and ${range}`);
    if (count < 1) return 0;
    this.#search++;
    this.#ranking.start(point, null, Math.min(count, idLimit) | 0, range);
    this.#rankIn(this.#root, point, mask);
    return this.#ranking.finish(ids);
  }

  /** Lists the leaves, for drawing. It allocates. @returns {{ box: Box, depth: number }[]} */
  cells() {
    /** @type {(cell: Cell) => Cell[]} */
    const leavesOf = (cell) => cell.children?.flatMap(leavesOf) ?? [cell];
    return leavesOf(this.#root).map(({ x, y, shift }) => {
      const [minX, maxX] = [x, x + (1 << shift)].map((step) => this.#originX + step * this.#step);
      const [minY, maxY] = [y, y + (1 << shift)].map((step) => this.#originY + step * this.#step);
      return { box: { minX, minY, maxX, maxY }, depth: greatestDepth - shift };
    });
  }

  // Storage

  /** @param {number} id */
  #makeRoomFor(id) {
    const capacity = Math.min(2 * id, idLimit);
    this.#boxes = grown(this.#boxes, 4 * capacity);
    this.#spans = grown(this.#spans, 4 * capacity);
    this.#layerBits = grown(this.#layerBits, capacity);
    this.#shifts = grown(this.#shifts, capacity);
    this.#seen = grown(this.#seen, capacity);
  }

  /** @param {number} id @param {Box} box */
  #setBox(id, box) {
    const boxes = this.#boxes, at = 4 * id;
    boxes[at] = box.minX;
    boxes[at + 1] = box.minY;
    boxes[at + 2] = box.maxX;
    boxes[at + 3] = box.maxY;
    this.#writeSpan(box, this.#spans, at);
  }

  /** @param {Box} box @param {Int32Array} spans @param {number} at */
  #writeSpan(box, spans, at) {
    const x = this.#originX, y = this.#originY, step = this.#step;
    spans[at] = Math.min(Math.max((box.minX - x) / step, 0), steps - 1);
    spans[at + 1] = Math.min(Math.max((box.minY - y) / step, 0), steps - 1);
    spans[at + 2] = Math.min(Math.max((box.maxX - x) / step, 0), steps - 1);
    spans[at + 3] = Math.min(Math.max((box.maxY - y) / step, 0), steps - 1);
  }

  /**
   * Takes an object from its old span to its new one, in one descent.
   * @param {Cell} cell @param {number} id @param {number} wasIn @param {number} isIn Each is 0 or 1.
   */
  #update(cell, id, wasIn, isIn) {
    const old = this.#span, spans = this.#spans, children = cell.children;
    cell.count += (isIn & countsIn(cell, spans, 4 * id)) - (wasIn & countsIn(cell, old, 0));
    if (children) {
      const before = wasIn ? childrenTouched(cell, old, 0) : 0;
      const after = isIn ? childrenTouched(cell, spans, 4 * id) : 0;
      for (let i = 0; i < 4; i++) {
        if (((before | after) >> i) & 1) this.#update(children[i], id, (before >> i) & 1, (after >> i) & 1);
      }
      if (cell.count <= this.#cellLimit) this.#merge(cell, children);
      return;
    }
    if (!isIn) this.#removeEntry(cell, id);
    else if (!wasIn) this.#addEntry(cell, id);
    else this.#shifts[id] = Math.min(this.#shifts[id], cell.shift);
    this.#splitIfFull(cell);
  }

  /** @param {Cell} cell */
  #splitIfFull(cell) {
    if (cell.count <= this.#cellLimit || cell.shift === this.#leastShift) return;
    const children = this.#spareCells ?? [new Cell(), new Cell(), new Cell(), new Cell()], shift = cell.shift - 1;
    this.#spareCells = children[0].children;
    for (let i = 0; i < 4; i++) this.#place(children[i], cell.x + ((i & 1) << shift), cell.y + ((i >> 1) << shift), shift);
    while (cell.head !== 0) {
      const id = this.#popEntry(cell), touched = childrenTouched(cell, this.#spans, 4 * id);
      for (let i = 0; i < 4; i++) {
        if (!((touched >> i) & 1)) continue;
        children[i].count += countsIn(children[i], this.#spans, 4 * id);
        this.#addEntry(children[i], id);
      }
    }
    cell.children = children;
    for (let i = 0; i < 4; i++) this.#splitIfFull(children[i]);
  }

  /** No child counts more than its parent, so they have all merged before. @param {Cell} cell @param {Cell[]} children */
  #merge(cell, children) {
    this.#search++;
    for (let i = 0; i < 4; i++) {
      while (children[i].head !== 0) {
        const id = this.#popEntry(children[i]);
        if (this.#isNew(id, allLayers)) this.#addEntry(cell, id);
      }
    }
    this.#releaseChildren(cell);
  }

  /** @param {Cell} cell */
  #releaseChildren(cell) {
    const children = cell.children;
    if (!children) return;
    for (let i = 0; i < 4; i++) this.#releaseChildren(children[i]);
    children[0].children = this.#spareCells;
    this.#spareCells = children;
    cell.children = null;
  }

  /** Makes a cell an empty leaf. @param {Cell} cell @param {number} x @param {number} y @param {number} shift */
  #place(cell, x, y, shift) {
    cell.x = x;
    cell.y = y;
    cell.shift = shift;
    cell.count = cell.head = 0;
    cell.children = null;
    // The bounds are a step wider against rounding, and endless on the world's border.
    const width = 1 << shift, step = this.#step;
    cell.bounds[0] = x === 0 ? -Infinity : this.#originX + (x - 1) * step;
    cell.bounds[1] = y === 0 ? -Infinity : this.#originY + (y - 1) * step;
    cell.bounds[2] = x + width === steps ? Infinity : this.#originX + (x + width + 1) * step;
    cell.bounds[3] = y + width === steps ? Infinity : this.#originY + (y + width + 1) * step;
  }

  /** @param {Cell} leaf @param {number} id */
  #addEntry(leaf, id) {
    let entry = this.#freeEntry;
    if (entry !== 0) this.#freeEntry = this.#entries[entry + NEXT];
    else this.#entriesEnd = (entry = this.#entriesEnd) + entrySize;
    if (entry === this.#entries.length) this.#entries = grown(this.#entries, 2 * entry);
    this.#entries[entry + NEXT] = leaf.head;
    this.#entries[entry + ID] = id;
    leaf.head = entry;
    if (leaf.shift < this.#shifts[id]) this.#shifts[id] = leaf.shift;
  }

  /** Removes a leaf's first entry, and returns its id. @param {Cell} leaf */
  #popEntry(leaf) {
    const entries = this.#entries, entry = leaf.head;
    leaf.head = entries[entry + NEXT];
    entries[entry + NEXT] = this.#freeEntry;
    this.#freeEntry = entry;
    return entries[entry + ID];
  }

  /** @param {Cell} leaf @param {number} id */
  #removeEntry(leaf, id) {
    const entries = this.#entries;
    let entry = leaf.head;
    while (entries[entry + ID] !== id) entry = entries[entry + NEXT];
    entries[entry + ID] = this.#popEntry(leaf);
  }

  // Searching

  /** @param {Cell} cell @param {Ids} pairs @param {number} end @returns {number} The new end of `pairs`. */
  #pairsIn(cell, pairs, end) {
    if (!cell.children) return this.#pairsInLeaf(cell, pairs, end);
    for (let i = 0; i < 4; i++) end = this.#pairsIn(cell.children[i], pairs, end);
    return end;
  }

  /** @param {Cell} leaf @param {Ids} pairs @param {number} end @returns {number} The new end of `pairs`. */
  #pairsInLeaf(leaf, pairs, end) {
    const entries = this.#entries, boxes = this.#boxes, spans = this.#spans, layerBits = this.#layerBits;
    for (let entry = leaf.head; entry !== 0; entry = entries[entry + NEXT]) {
      const a = entries[entry + ID], mask = pairMasks[31 - Math.clz32(layerBits[a])];
      const minX = boxes[4 * a], minY = boxes[4 * a + 1], maxX = boxes[4 * a + 2], maxY = boxes[4 * a + 3];
      for (let other = entries[entry + NEXT]; other !== 0; other = entries[other + NEXT]) {
        const b = entries[other + ID], at = 4 * b;
        if (boxes[at] > maxX || boxes[at + 1] > maxY || boxes[at + 2] < minX || boxes[at + 3] < minY) continue;
        if ((mask & layerBits[b]) === 0) continue;
        if (Math.max(spans[4 * a], spans[at]) < leaf.x || Math.max(spans[4 * a + 1], spans[at + 1]) < leaf.y) continue;
        pairs[end++] = a;
        pairs[end++] = b;
      }
    }
    return end;
  }

  /** @param {Cell} cell @param {Box} box @param {Ids} ids @param {number} mask @param {number} count */
  #queryIn(cell, box, ids, mask, count) {
    if (cell.children) {
      const touched = childrenTouched(cell, this.#span, 0);
      for (let i = 0; i < 4; i++) {
        if ((touched >> i) & 1) count = this.#queryIn(cell.children[i], box, ids, mask, count);
      }
    }
    const entries = this.#entries, boxes = this.#boxes;
    for (let entry = cell.head; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID], at = 4 * id;
      if (boxes[at] > box.maxX || boxes[at + 1] > box.maxY || boxes[at + 2] < box.minX || boxes[at + 3] < box.minY) continue;
      if (this.#isNew(id, mask)) ids[count++] = id;
    }
    return count;
  }

  /** @param {Cell} cell @param {Point} point @param {number} mask */
  #rankIn(cell, point, mask) {
    const entries = this.#entries, ranking = this.#ranking, children = cell.children;
    if (children) {
      // The child on the point's side goes first, so that the reach shrinks early.
      const nearest = +(point.x >= children[3].bounds[0]) | (+(point.y >= children[3].bounds[1]) << 1);
      for (let i = 0; i < 4; i++) {
        if (ranking.reaches(children[i ^ nearest].bounds, 0)) this.#rankIn(children[i ^ nearest], point, mask);
      }
    }
    for (let entry = cell.head; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      if (ranking.reaches(this.#boxes, 4 * id) && this.#isNew(id, mask)) ranking.add(id);
    }
  }

  /** Whether this search wants an object and has not met it before. @param {number} id @param {number} mask */
  #isNew(id, mask) {
    if (this.#seen[id] === this.#search) return false;
    this.#seen[id] = this.#search;
    return (mask & this.#layerBits[id]) !== 0;
  }
}

/**
 * 1 if a span touches at most two cells of this size along each axis, or else 0. Larger objects do not count
 * toward a split, or a few on one spot would split everything under them.
 * @param {Cell} cell @param {Int32Array} spans @param {number} at
 */
function countsIn({ shift }, spans, at) {
  return +((((spans[at + 2] >> shift) - (spans[at] >> shift)) | ((spans[at + 3] >> shift) - (spans[at + 1] >> shift))) < 2);
}

/** A bit for each child that a span touches. @param {Cell} cell @param {Int32Array} spans @param {number} at */
function childrenTouched({ x, y, shift }, spans, at) {
  const middleX = x + (1 << (shift - 1)), middleY = y + (1 << (shift - 1));
  return ((spans[at] < middleX ? 0b0101 : 0) | (spans[at + 2] >= middleX ? 0b1010 : 0)) &
    ((spans[at + 1] < middleY ? 0b0011 : 0) | (spans[at + 3] >= middleY ? 0b1100 : 0));
}

/**
 * Measures boxes from a point or along a ray, and keeps the nearest in a heap with the farthest on top.
 * Distances go through fields, because an engine allocates for a fraction that is passed or returned.
 */
class Ranking {
  #isRay = false;
  #x = NaN;
  #y = NaN;
  #dx = NaN;
  #dy = NaN;
  #distance = NaN; // Of the box that was last measured. Along a ray, it is from 0 to 1.
  #limit = 0;
  #size = 0;
  #ids = new Int32Array(16);
  #distances = new Float64Array(16);
  /** No box that is farther than this can be among the results. */
  reach = NaN;

  /** @param {Point} from @param {Point | null} to @param {number} limit @param {number} reach */
  start(from, to, limit, reach) {
    this.#isRay = to !== null;
    this.#x = from.x;
    this.#y = from.y;
    this.#dx = to ? to.x - from.x : 0;
    this.#dy = to ? to.y - from.y : 0;
    this.#limit = limit;
    this.reach = reach;
  }

  /** Measures a box, and tells whether it is within reach. @param {Float64Array} boxes @param {number} at */
  reaches(boxes, at) {
    const left = boxes[at] - this.#x, right = boxes[at + 2] - this.#x, dx = this.#dx;
    const top = boxes[at + 1] - this.#y, bottom = boxes[at + 3] - this.#y, dy = this.#dy;
    if (!this.#isRay) {
      const gapX = Math.max(left, 0, -right), gapY = Math.max(top, 0, -bottom);
      this.#distance = Math.sqrt(gapX * gapX + gapY * gapY);
      return this.#distance <= this.reach;
    }
    // This divides, since a rounded reciprocal would miss a ray that only touches a corner.
    let enters = 0, leaves = 1;
    if (dx !== 0) {
      enters = Math.max(enters, (dx > 0 ? left : right) / dx);
      leaves = Math.min(leaves, (dx > 0 ? right : left) / dx);
    } else if (left > 0 || right < 0) return false;
    if (dy !== 0) {
      enters = Math.max(enters, (dy > 0 ? top : bottom) / dy);
      leaves = Math.min(leaves, (dy > 0 ? bottom : top) / dy);
    } else if (top > 0 || bottom < 0) return false;
    this.#distance = enters;
    return enters <= leaves;
  }

  /** Ranks the object whose box was last measured. @param {number} id */
  add(id) {
    if (this.#size === this.#limit) {
      if (this.#distance === this.#distances[0] && id > this.#ids[0]) return;
      this.#removeFarthest();
    }
    if (this.#size === this.#ids.length) {
      this.#ids = grown(this.#ids, 2 * this.#size);
      this.#distances = grown(this.#distances, 2 * this.#size);
    }
    let at = this.#size++;
    this.#ids[at] = id;
    this.#distances[at] = this.#distance;
    for (; at > 0 && this.#isFarther(at, (at - 1) >> 1); at = (at - 1) >> 1) this.#swap(at, (at - 1) >> 1);
    if (this.#size === this.#limit) this.reach = this.#distances[0];
  }

  /** Writes the results, nearest first, and returns their number. @param {Ids} ids */
  finish(ids) {
    const count = this.#size;
    while (this.#size > 0) this.#removeFarthest();
    for (let i = 0; i < count; i++) ids[i] = this.#ids[i];
    return count;
  }

  /** Leaves it just past the heap's end. */
  #removeFarthest() {
    const size = --this.#size;
    this.#swap(0, size);
    for (let at = 0, child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && this.#isFarther(child + 1, child)) child++;
      if (!this.#isFarther(child, at)) break;
      this.#swap(at, child);
    }
  }

  /** @param {number} a @param {number} b */
  #isFarther(a, b) {
    const distances = this.#distances;
    return distances[a] > distances[b] || (distances[a] === distances[b] && this.#ids[a] > this.#ids[b]);
  }

  /** @param {number} a @param {number} b */
  #swap(a, b) {
    const ids = this.#ids, distances = this.#distances, id = ids[a], distance = distances[a];
    ids[a] = ids[b];
    distances[a] = distances[b];
    ids[b] = id;
    distances[b] = distance;
  }
}

/** @type {<T extends Int32Array | Float64Array>(array: T, length: number) => T} */
const grown = (array, length) => {
  const larger = new (/** @type {any} */ (array).constructor)(length);
  larger.set(array);
  return larger;
};

/** @param {string} cause @returns {never} */
function refuse(cause) {
  throw new RangeError(`Broadphase: ${cause}`);
}

/** @param {Box} box */
function checkBox(box) {
  if (box.minX <= box.maxX && box.minY <= box.maxY) return;
  refuse(`a box needs minX <= maxX and minY <= maxY, but is ${[box.minX, box.minY, box.maxX, box.maxY]}`);
}

/** @param {Point} point */
function checkPoint(point) {
  if (Number.isFinite(point.x) && Number.isFinite(point.y)) return;
  refuse(`a point needs a finite x and y, but is ${[point.x, point.y]}`);
}
