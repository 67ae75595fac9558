// A spatial hash that finds which boxes touch. It has no bounds, and a steady frame allocates nothing.
// It runs in browsers and in Node.js. Made by gridtune, under the MIT licence: yours to keep and change.

// gridtune: begin scene
export const defaults = { cellSize: 64 };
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
/** An object that touches more cells is large: it is in no cell, and every search checks it. */
const mostCells = 1024;

// An entry puts one object in one cell. It is four integers, known by their offset, and 0 ends a list.
const NEXT = 0, ID = 1, CELL = 2, STARTS = 3, entrySize = 4;
/** The list of large objects. Every other list is a bucket of the hash table. */
const largeList = 0;

/** Cells that are 32,768 apart share a key. Box tests tell their objects apart. @type {(x: number, y: number) => number} */
const keyOf = (x, y) => (x & 0x7fff) | ((y & 0x7fff) << 15);

export class Broadphase {
  #cellSize = NaN;

  // These are indexed by id.
  #boxes = new Float64Array(4 * 64); // minX, minY, maxX, maxY
  #spans = new Float64Array(4 * 64); // The cells of those four.
  #layers = new Int32Array(64);
  #slots = new Int32Array(64); // Where the id is in #stored.
  #seen = new Float64Array(64); // The last search that met it, so that each reports it once.

  #stored = new Int32Array(64);
  #count = 0;
  #heads = new Int32Array(1 + 64); // The first entry of each list.
  #shift = 32 - 6; // Leaves as many bits of a hash as number the buckets.
  #entries = new Int32Array(entrySize * 64);
  #entriesEnd = entrySize;
  #freeEntry = 0;
  #search = 0;
  #ranking = new Ranking();

  /** @param {{ cellSize?: number }} setting */
  constructor({ cellSize = defaults.cellSize } = {}) {
    if (!(Number.isFinite(cellSize) && cellSize > 0)) refuse(`cellSize must be over 0, but is ${cellSize}`);
    this.#cellSize = cellSize;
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
    if (id >= this.#slots.length) this.#makeRoomFor(id);
    this.#layers[id] = layer;
    this.#slots[id] = this.#count;
    this.#stored[this.#count++] = id;
    this.#copyBox(id, box);
    this.#link(id);
  }

  /** @param {number} id @param {Box} box */
  move(id, box) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    checkBox(box);
    this.#copyBox(id, box);
    const spans = this.#spans, size = this.#cellSize, at = 4 * id;
    if (spans[at] === Math.floor(box.minX / size) && spans[at + 1] === Math.floor(box.minY / size) &&
        spans[at + 2] === Math.floor(box.maxX / size) && spans[at + 3] === Math.floor(box.maxY / size)) return;
    this.#unlink(id);
    this.#link(id);
  }

  /** @param {number} id */
  remove(id) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    this.#unlink(id);
    const last = this.#stored[--this.#count];
    this.#stored[this.#slots[id]] = last;
    this.#slots[last] = this.#slots[id];
  }

  clear() {
    this.#heads.fill(0);
    this.#entriesEnd = entrySize;
    this.#count = this.#freeEntry = 0;
  }

  /** @param {number} id */
  has(id) {
    if (id >>> 0 !== id || id >= this.#slots.length) return false;
    return this.#slots[id] < this.#count && this.#stored[this.#slots[id]] === id;
  }

  /**
   * Finds the pairs whose boxes touch and whose layers collide, as a0, b0, a1, b1 and so on.
   * @param {Ids} pairs @returns {number} The number of pairs.
   */
  findPairs(pairs) {
    const heads = this.#heads, entries = this.#entries;
    let end = 0;
    for (let list = largeList + 1; list < heads.length; list++) {
      if (heads[list] !== 0) end = this.#pairsInBucket(heads[list], pairs, end);
    }
    this.#search++;
    for (let entry = heads[largeList]; entry !== 0; entry = entries[entry + NEXT])
      end = this.#pairsOfLarge(entries[entry + ID], pairs, end);
    return end / 2;
  }

  /**
   * Finds the objects whose boxes touch a box, in no order.
   * @param {Box} box @param {Ids} ids @param {number} mask A bit for each layer to find.
   * @returns {number} The number of ids.
   */
  query(box, ids, mask = allLayers) {
    checkBox(box);
    const size = this.#cellSize, left = Math.floor(box.minX / size), top = Math.floor(box.minY / size);
    const columns = Math.floor(box.maxX / size) - left + 1, rows = Math.floor(box.maxY / size) - top + 1;
    let count = 0;
    if (!(columns * rows <= this.#count)) {
      for (let i = 0; i < this.#count; i++) {
        const id = this.#stored[i];
        if (this.#touches(id, box) && (mask >> this.#layers[id]) & 1) ids[count++] = id;
      }
      return count;
    }
    this.#search++;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++)
        count = this.#queryList(this.#listOf(keyOf((left | 0) + x, (top | 0) + y)), box, ids, mask, count);
    }
    return this.#queryList(largeList, box, ids, mask, count);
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
    // These are in cells. The slack makes up for rounding, so that a ray through a corner visits all sides.
    const size = this.#cellSize, x = from.x / size, y = from.y / size;
    const dx = to.x / size - x, dy = to.y / size - y, length = Math.abs(dx) + Math.abs(dy);
    const slack = 1e-14 * (Math.abs(x) + Math.abs(y) + length + 1);
    if (!(length < this.#count && slack < 1)) return this.#rankAll(ids, mask);
    for (let column = Math.floor(x + Math.min(dx, 0) - slack); column <= x + Math.max(dx, 0) + slack; column++) {
      const a = dx === 0 ? 0 : Math.min(Math.max((column - slack - x) / dx, 0), 1) * dy;
      const b = dx === 0 ? dy : Math.min(Math.max((column + 1 + slack - x) / dx, 0), 1) * dy;
      for (let row = Math.floor(y + Math.min(a, b) - slack); row <= y + Math.max(a, b) + slack; row++)
        this.#rankList(this.#listOf(keyOf(column | 0, row | 0)), mask);
    }
    this.#rankList(largeList, mask);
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
    this.#rankList(largeList, mask);
    const size = this.#cellSize, x = point.x / size, y = point.y / size;
    const column = Math.floor(x), row = Math.floor(y), slack = 1e-14 * (Math.abs(x) + Math.abs(y) + 1e3);
    const margin = Math.min(x - column, column + 1 - x, y - row, row + 1 - y) - slack;
    // Visit square rings of cells around the point, until it is cheaper to look at every object.
    for (let ring = 0; 4 * ring * ring < this.#count; ring++) {
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring)
          this.#rankList(this.#listOf(keyOf((column | 0) + dx, (row | 0) + dy)), mask);
      }
      if ((ring + margin) * size > this.#ranking.reach) return this.#ranking.finish(ids);
    }
    return this.#rankAll(ids, mask);
  }

  // Storage

  /** @param {number} id */
  #makeRoomFor(id) {
    const capacity = Math.min(2 * id, idLimit);
    this.#boxes = grown(this.#boxes, 4 * capacity);
    this.#spans = grown(this.#spans, 4 * capacity);
    this.#layers = grown(this.#layers, capacity);
    this.#slots = grown(this.#slots, capacity);
    this.#seen = grown(this.#seen, capacity);
    this.#stored = grown(this.#stored, capacity);
  }

  /** @param {number} id @param {Box} box */
  #copyBox(id, box) {
    const boxes = this.#boxes, at = 4 * id;
    boxes[at] = box.minX;
    boxes[at + 1] = box.minY;
    boxes[at + 2] = box.maxX;
    boxes[at + 3] = box.maxY;
  }

  /** Multiplying by 2^32 over the golden ratio spreads nearby cells evenly. @param {number} key */
  #listOf(key) {
    return 1 + (Math.imul(key, 0x9e3779b1) >>> this.#shift);
  }

  /** Puts an object in the cells of its box. @param {number} id */
  #link(id) {
    const spans = this.#spans, at = 4 * id;
    for (let i = at; i < at + 4; i++) spans[i] = Math.floor(this.#boxes[i] / this.#cellSize);
    const columns = spans[at + 2] - spans[at] + 1, rows = spans[at + 3] - spans[at + 1] + 1;
    if (!(columns * rows <= mostCells)) return this.#addEntry(id, -1, 0);
    const left = spans[at] | 0, top = spans[at + 1] | 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) this.#addEntry(id, keyOf(left + x, top + y), +(x === 0) | (+(y === 0) << 1));
    }
  }

  /** @param {number} id */
  #unlink(id) {
    const spans = this.#spans, at = 4 * id;
    const columns = spans[at + 2] - spans[at] + 1, rows = spans[at + 3] - spans[at + 1] + 1;
    if (!(columns * rows <= mostCells)) return this.#removeEntry(id, -1);
    const left = spans[at] | 0, top = spans[at + 1] | 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) this.#removeEntry(id, keyOf(left + x, top + y));
    }
  }

  /** @param {number} id @param {number} key @param {number} starts */
  #addEntry(id, key, starts) {
    if (this.#freeEntry === 0 && this.#entriesEnd === this.#entries.length) this.#growTable();
    const entries = this.#entries, list = key < 0 ? largeList : this.#listOf(key);
    let entry = this.#freeEntry;
    if (entry !== 0) this.#freeEntry = entries[entry + NEXT];
    else this.#entriesEnd = (entry = this.#entriesEnd) + entrySize;
    entries[entry + NEXT] = this.#heads[list];
    entries[entry + ID] = id;
    entries[entry + CELL] = key;
    entries[entry + STARTS] = starts;
    this.#heads[list] = entry;
  }

  /** @param {number} id @param {number} key */
  #removeEntry(id, key) {
    const entries = this.#entries, list = key < 0 ? largeList : this.#listOf(key);
    let previous = 0, entry = this.#heads[list];
    while (entries[entry + ID] !== id || entries[entry + CELL] !== key) entry = entries[(previous = entry) + NEXT];
    if (previous === 0) this.#heads[list] = entries[entry + NEXT];
    else entries[previous + NEXT] = entries[entry + NEXT];
    entries[entry + NEXT] = this.#freeEntry;
    this.#freeEntry = entry;
  }

  /** Doubles the entries, which are all in use, and the buckets with them. */
  #growTable() {
    const old = this.#entries;
    this.#entries = new Int32Array(2 * old.length);
    this.#heads = new Int32Array(1 + 2 ** (32 - --this.#shift));
    this.#entriesEnd = entrySize;
    for (let entry = entrySize; entry < old.length; entry += entrySize)
      this.#addEntry(old[entry + ID], old[entry + CELL], old[entry + STARTS]);
  }

  // Searching

  /** @param {number} first @param {Ids} pairs @param {number} end @returns {number} The new end of `pairs`. */
  #pairsInBucket(first, pairs, end) {
    const entries = this.#entries, boxes = this.#boxes, layerOf = this.#layers;
    for (let entry = first; entry !== 0; entry = entries[entry + NEXT]) {
      const a = entries[entry + ID], mask = pairMasks[layerOf[a]];
      const minX = boxes[4 * a], minY = boxes[4 * a + 1], maxX = boxes[4 * a + 2], maxY = boxes[4 * a + 3];
      for (let other = entries[entry + NEXT]; other !== 0; other = entries[other + NEXT]) {
        const b = entries[other + ID], at = 4 * b;
        if (boxes[at] > maxX || boxes[at + 1] > maxY || boxes[at + 2] < minX || boxes[at + 3] < minY) continue;
        if (entries[entry + CELL] !== entries[other + CELL] || !((mask >> layerOf[b]) & 1)) continue;
        if ((entries[entry + STARTS] | entries[other + STARTS]) !== 3) continue;
        pairs[end++] = a;
        pairs[end++] = b;
      }
    }
    return end;
  }

  /** @param {number} a @param {Ids} pairs @param {number} end @returns {number} The new end of `pairs`. */
  #pairsOfLarge(a, pairs, end) {
    const boxes = this.#boxes, mask = pairMasks[this.#layers[a]];
    const minX = boxes[4 * a], minY = boxes[4 * a + 1], maxX = boxes[4 * a + 2], maxY = boxes[4 * a + 3];
    this.#seen[a] = this.#search;
    for (let i = 0; i < this.#count; i++) {
      const b = this.#stored[i], at = 4 * b;
      if (boxes[at] > maxX || boxes[at + 1] > maxY || boxes[at + 2] < minX || boxes[at + 3] < minY) continue;
      if (this.#seen[b] === this.#search || !((mask >> this.#layers[b]) & 1)) continue;
      pairs[end++] = a;
      pairs[end++] = b;
    }
    return end;
  }

  /** @param {number} id @param {Box} box */
  #touches(id, box) {
    const boxes = this.#boxes, at = 4 * id;
    return boxes[at] <= box.maxX && boxes[at + 1] <= box.maxY && boxes[at + 2] >= box.minX && boxes[at + 3] >= box.minY;
  }

  /** @param {number} list @param {Box} box @param {Ids} ids @param {number} mask @param {number} count */
  #queryList(list, box, ids, mask, count) {
    const entries = this.#entries;
    for (let entry = this.#heads[list]; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      if (this.#touches(id, box) && this.#isNew(id, mask)) ids[count++] = id;
    }
    return count;
  }

  /** Whether this search wants an object and has not met it before. @param {number} id @param {number} mask */
  #isNew(id, mask) {
    if (this.#seen[id] === this.#search) return false;
    this.#seen[id] = this.#search;
    return ((mask >> this.#layers[id]) & 1) === 1;
  }

  /** @param {number} list @param {number} mask */
  #rankList(list, mask) {
    const entries = this.#entries, ranking = this.#ranking;
    for (let entry = this.#heads[list]; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      if (ranking.reaches(this.#boxes, 4 * id) && this.#isNew(id, mask)) ranking.add(id);
    }
  }

  /** @param {Ids} ids @param {number} mask */
  #rankAll(ids, mask) {
    for (let i = 0; i < this.#count; i++) {
      const id = this.#stored[i];
      if (this.#ranking.reaches(this.#boxes, 4 * id) && this.#isNew(id, mask)) this.#ranking.add(id);
    }
    return this.#ranking.finish(ids);
  }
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
