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
/**
 * @typedef {number[] | Int32Array} Ids A search fills it from index 0, and what lies past its count is stale.
 * An Int32Array cannot grow, so it must have room for all the results.
 */

const idLimit = 1 << 22, allLayers = -1;
/** For each layer, the mask of the layers with which it makes pairs. */
const pairMasks = Int32Array.from(collisionMasks, (mask, layer) =>
  (passiveLayers >> layer) & 1 ? mask & ~passiveLayers : mask);
const { abs, floor, max, min } = Math;

/** An object that touches more cells is large: it is in no cell, and every search checks it. */
const mostCells = 1024;

// An entry puts one object in one cell. It is three integers, known by their offsets, and 0 ends a list.
const NEXT = 0, ID = 1, TAG = 2, entrySize = 3;
/** Large objects have a list and a tag of their own. Every other list is a bucket of the hash table. */
const largeList = 0, largeTag = -1;

/**
 * A tag names a cell by 14 bits of its column and row, and has two bits more that say whether a box starts in
 * that column and row. Cells that are 16,384 apart get one name, and box tests tell their objects apart.
 * @type {(left: number, top: number, right: number, down: number) => number}
 */
const tagOf = (left, top, right, down) =>
  (((top + down) & 0x3fff) << 16) | (((left + right) & 0x3fff) << 2) | (+(down === 0) << 1) | +(right === 0);

/**
 * Two boxes can share many cells. This is 1 only in the first of those, so that they are reported once.
 * @type {(tagA: number, tagB: number) => number}
 */
const firstMeet = (tagA, tagB) => +((tagA ^ tagB) < 4) & +(((tagA | tagB) & 3) === 3);

export class Broadphase {
  #cellSize = NaN;

  // These are indexed by id.
  #boxes = new Float64Array(4 * 64); // minX, minY, maxX, maxY
  #spans = new Float64Array(4 * 64); // The cells of those four.
  #layers = new Int32Array(64);
  #slots = new Int32Array(64); // Where the id is in #stored.
  #seen = new Float64Array(64); // The last search that met it.

  #stored = new Int32Array(64);
  #count = 0;
  #heads = new Int32Array(1 + 64); // The first entry of each list.
  #shift = 32 - 6; // Leaves as many bits of a hash as number the buckets.
  #entries = new Int32Array(entrySize * 64);
  #entriesEnd = entrySize;
  #freeEntry = 0;
  #search = 0;
  #pairFinder = new PairFinder();
  #ranking = new Ranking();

  /** @param {{ cellSize?: number }} setting */
  constructor({ cellSize = defaults.cellSize } = {}) {
    if (!(Number.isFinite(cellSize) && cellSize > 0)) refuse(`cellSize must be over 0, not ${cellSize}`);
    this.#cellSize = cellSize;
  }

  /**
   * Stores an object, and copies its box. Memory grows with the greatest id, so use ids again.
   * @param {number} id @param {Box} box @param {number} layer
   */
  insert(id, box, layer = 0) {
    if (id >>> 0 !== id || id >= idLimit) refuse(`an id must be a whole number below ${idLimit}, not ${id}`);
    if (this.has(id)) refuse(`the id ${id} is already stored`);
    if (layer >>> 0 !== layer || layer >= pairMasks.length)
      refuse(`a layer must be a whole number from 0 to ${pairMasks.length - 1}, not ${layer}`);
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
    if (spans[at] === floor(box.minX / size) && spans[at + 1] === floor(box.minY / size) &&
        spans[at + 2] === floor(box.maxX / size) && spans[at + 3] === floor(box.maxY / size)) return;
    this.#editCells(id, false);
    this.#link(id);
  }

  /** @param {number} id */
  remove(id) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    this.#editCells(id, false);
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
    const heads = this.#heads, entries = this.#entries, finder = this.#pairFinder;
    let end = 0;
    for (let list = largeList + 1; list < heads.length; list++) {
      if (heads[list] === 0 || entries[heads[list] + NEXT] === 0) continue;
      for (let entry = heads[list]; entry !== 0; entry = entries[entry + NEXT]) {
        const id = entries[entry + ID];
        finder.add(id, this.#layers[id], entries[entry + TAG], this.#boxes);
      }
      end = finder.finish(pairs, end);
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
    const size = this.#cellSize, left = floor(box.minX / size), top = floor(box.minY / size);
    const columns = floor(box.maxX / size) - left + 1, rows = floor(box.maxY / size) - top + 1;
    // Past 8,192 cells, one object could be met under two cells of the same name.
    if (!(columns * rows <= this.#count && columns + rows <= 8192)) return this.#queryAll(box, ids, mask);
    let count = 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++)
        count = this.#queryCell(tagOf(left & 0x3fff, top & 0x3fff, x, y), box, ids, mask, count);
    }
    return this.#heads[largeList] === 0 ? count : this.#queryCell(largeTag, box, ids, mask, count);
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
    const dx = to.x / size - x, dy = to.y / size - y, length = abs(dx) + abs(dy);
    const slack = 1e-14 * (abs(x) + abs(y) + length + 1);
    if (!(length < this.#count && slack < 1)) return this.#rankAll(ids, mask);
    const lastColumn = floor(x + max(dx, 0) + slack);
    for (let column = floor(x + min(dx, 0) - slack); column <= lastColumn; column++) {
      // How far the ray has come in y at each side of the column.
      const a = dx === 0 ? 0 : min(max((column - slack - x) / dx, 0), 1) * dy;
      const b = dx === 0 ? dy : min(max((column + 1 + slack - x) / dx, 0), 1) * dy;
      for (let row = floor(y + min(a, b) - slack); row <= y + max(a, b) + slack; row++)
        this.#rankCell(tagOf(column & 0x3fff, row & 0x3fff, 0, 0), mask);
    }
    this.#rankCell(largeTag, mask);
    return this.#ranking.finish(ids);
  }

  /**
   * Finds the `count` objects whose boxes are nearest to a point and within `range`, nearest first.
   * @param {Point} point @param {number} count @param {Ids} ids @param {number} range @param {number} mask
   * @returns {number} The number of ids.
   */
  queryNearest(point, count, ids, range = Infinity, mask = allLayers) {
    checkPoint(point);
    if (!(count >= 0 && range >= 0)) refuse(`count and range must be 0 or more, not ${count} and ${range}`);
    if (count < 1) return 0;
    this.#search++;
    this.#ranking.start(point, null, min(count, idLimit) | 0, range);
    this.#rankCell(largeTag, mask);
    const size = this.#cellSize, x = point.x / size, y = point.y / size;
    const column = floor(x), row = floor(y), slack = 1e-14 * (abs(x) + abs(y) + 1e3);
    const margin = min(x - column, column + 1 - x, y - row, row + 1 - y) - slack;
    // Visit square rings of cells around the point, until it is cheaper to look at every object.
    for (let ring = 0; 4 * ring * ring < this.#count; ring++) {
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += abs(dy) === ring ? 1 : 2 * ring)
          this.#rankCell(tagOf(column & 0x3fff, row & 0x3fff, dx, dy), mask);
      }
      if ((ring + margin) * size > this.#ranking.reach) return this.#ranking.finish(ids);
    }
    return this.#rankAll(ids, mask);
  }

  // Storage

  /** @param {number} id */
  #makeRoomFor(id) {
    const capacity = min(2 * id, idLimit);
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

  /** Multiplying by 2^32 over the golden ratio spreads nearby cells evenly. @param {number} tag */
  #listOf(tag) {
    return tag === largeTag ? largeList : 1 + (Math.imul(tag >> 2, 0x9e3779b1) >>> this.#shift);
  }

  /** Puts an object in the cells of its box. @param {number} id */
  #link(id) {
    for (let i = 4 * id; i < 4 * id + 4; i++) this.#spans[i] = floor(this.#boxes[i] / this.#cellSize);
    this.#editCells(id, true);
  }

  /** Adds an object to each cell of its span, or removes it. @param {number} id @param {boolean} adds */
  #editCells(id, adds) {
    const spans = this.#spans, left = spans[4 * id], top = spans[4 * id + 1];
    let columns = spans[4 * id + 2] - left + 1, rows = spans[4 * id + 3] - top + 1;
    const isLarge = !(columns * rows <= mostCells); // An infinite box can give NaN.
    if (isLarge) columns = rows = 1;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const tag = isLarge ? largeTag : tagOf(left & 0x3fff, top & 0x3fff, x, y);
        if (adds) this.#addEntry(id, tag);
        else this.#removeEntry(id, tag);
      }
    }
  }

  /** @param {number} id @param {number} tag */
  #addEntry(id, tag) {
    if (this.#freeEntry === 0 && this.#entriesEnd === this.#entries.length) this.#growTable();
    const entries = this.#entries, list = this.#listOf(tag), entry = this.#freeEntry || this.#entriesEnd;
    if (entry === this.#freeEntry) this.#freeEntry = entries[entry + NEXT];
    else this.#entriesEnd += entrySize;
    entries[entry + NEXT] = this.#heads[list];
    entries[entry + ID] = id;
    entries[entry + TAG] = tag;
    this.#heads[list] = entry;
  }

  /** Copies the list's first entry over the object's, and frees it. @param {number} id @param {number} tag */
  #removeEntry(id, tag) {
    const entries = this.#entries, list = this.#listOf(tag), first = this.#heads[list];
    let entry = first;
    while (entries[entry + ID] !== id || entries[entry + TAG] !== tag) entry = entries[entry + NEXT];
    entries[entry + ID] = entries[first + ID];
    entries[entry + TAG] = entries[first + TAG];
    this.#heads[list] = entries[first + NEXT];
    entries[first + NEXT] = this.#freeEntry;
    this.#freeEntry = first;
  }

  /** Doubles the entries, which are all in use, and the buckets with them. */
  #growTable() {
    const old = this.#entries;
    this.#entries = new Int32Array(2 * old.length);
    this.#heads = new Int32Array(2 * this.#heads.length - 1);
    this.#shift--;
    this.#entriesEnd = entrySize;
    for (let entry = entrySize; entry < old.length; entry += entrySize)
      this.#addEntry(old[entry + ID], old[entry + TAG]);
  }

  // Searching

  /**
   * Pairs a large object with all but the earlier large ones, and returns the new end of `pairs`.
   * @param {number} a @param {Ids} pairs @param {number} end
   */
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

  /** @param {number} tag @param {Box} box @param {Ids} ids @param {number} mask @param {number} count */
  #queryCell(tag, box, ids, mask, count) {
    const entries = this.#entries, boxes = this.#boxes, layerOf = this.#layers;
    for (let entry = this.#heads[this.#listOf(tag)]; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      ids[count] = id;
      count += touches(boxes, 4 * id, box) & firstMeet(tag, entries[entry + TAG]) & (mask >> layerOf[id]);
    }
    return count;
  }

  /** @param {Box} box @param {Ids} ids @param {number} mask */
  #queryAll(box, ids, mask) {
    let count = 0;
    for (let i = 0; i < this.#count; i++) {
      const id = (ids[count] = this.#stored[i]);
      count += touches(this.#boxes, 4 * id, box) & (mask >> this.#layers[id]);
    }
    return count;
  }

  /** Whether this search wants an object and has not met it. @param {number} id @param {number} mask */
  #isNew(id, mask) {
    if (this.#seen[id] === this.#search) return false;
    this.#seen[id] = this.#search;
    return ((mask >> this.#layers[id]) & 1) === 1;
  }

  /** @param {number} tag @param {number} mask */
  #rankCell(tag, mask) {
    const entries = this.#entries, ranking = this.#ranking;
    for (let entry = this.#heads[this.#listOf(tag)]; entry !== 0; entry = entries[entry + NEXT]) {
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
 * Finds the pairs in one list of objects. Its loops, like that of `query`, write every candidate and keep the
 * good ones by adding 0 or 1 to a count. That is twice as fast as an `if`, which is unpredictable here.
 */
class PairFinder {
  #end = 0;
  #boxes = new Float64Array(4 * 64); // Copies that lie side by side are faster to test.
  #objects = new Int32Array(4 * 64); // id, layer, tag, unused
  #touching = new Int32Array(4 * 64); // Pairs of places in those two.

  /** @param {number} id @param {number} layer @param {number} tag @param {Float64Array} boxes By id. */
  add(id, layer, tag, boxes) {
    const at = this.#end;
    if (at === this.#objects.length) {
      this.#boxes = grown(this.#boxes, 2 * at);
      this.#objects = grown(this.#objects, 2 * at);
      this.#touching = new Int32Array(2 * at);
    }
    this.#boxes[at] = boxes[4 * id];
    this.#boxes[at + 1] = boxes[4 * id + 1];
    this.#boxes[at + 2] = boxes[4 * id + 2];
    this.#boxes[at + 3] = boxes[4 * id + 3];
    this.#objects[at] = id;
    this.#objects[at + 1] = layer;
    this.#objects[at + 2] = tag;
    this.#end += 4;
  }

  /** Writes the pairs from `end` on, and returns the new end. @param {Ids} pairs @param {number} end */
  finish(pairs, end) {
    const boxes = this.#boxes, objects = this.#objects, touching = this.#touching;
    let count = 0;
    for (let a = 4, earlierLayers = 0; a < this.#end; a += 4) {
      // Bullets that ignore each other need no tests until something else shares their cell.
      earlierLayers |= 1 << objects[a - 3];
      if ((pairMasks[objects[a + 1]] & earlierLayers) === 0) continue;
      if (count + a / 2 > touching.length) {
        end = this.#report(count, pairs, end);
        count = 0;
      }
      const minX = boxes[a], minY = boxes[a + 1], maxX = boxes[a + 2], maxY = boxes[a + 3];
      for (let b = 0; b < a; b += 4) {
        touching[count] = a;
        touching[count + 1] = b;
        const touchInX = +(boxes[b] <= maxX) & +(boxes[b + 2] >= minX);
        count += (touchInX & +(boxes[b + 1] <= maxY) & +(boxes[b + 3] >= minY)) << 1;
      }
    }
    this.#end = 0;
    return this.#report(count, pairs, end);
  }

  /** Filters the touching pairs. @param {number} count @param {Ids} pairs @param {number} end */
  #report(count, pairs, end) {
    const objects = this.#objects, touching = this.#touching;
    for (let i = 0; i < count; i += 2) {
      const a = touching[i], b = touching[i + 1];
      pairs[end] = objects[a];
      pairs[end + 1] = objects[b];
      const collide = pairMasks[objects[a + 1]] >> objects[b + 1];
      end += (collide & firstMeet(objects[a + 2], objects[b + 2])) << 1;
    }
    return end;
  }
}

/**
 * Measures boxes from a point or along a ray, and keeps the nearest in a heap with the farthest on top.
 * Distances go through fields, because V8 can allocate for a fraction that is passed or returned. A field
 * that starts as NaN is kept as a double, which is overwritten in place.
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

  /** @param {Point} from @param {Point | null} to A ray's end. @param {number} limit @param {number} reach */
  start(from, to, limit, reach) {
    this.#isRay = to !== null;
    this.#x = from.x;
    this.#y = from.y;
    this.#dx = to ? to.x - from.x + 0 : 0; // Adding 0 turns -0 into 0.
    this.#dy = to ? to.y - from.y + 0 : 0;
    this.#limit = limit;
    this.reach = reach;
  }

  /** Measures a box, and tells whether it is within reach. @param {Float64Array} boxes @param {number} at */
  reaches(boxes, at) {
    const left = boxes[at] - this.#x, right = boxes[at + 2] - this.#x, dx = this.#dx;
    const top = boxes[at + 1] - this.#y, bottom = boxes[at + 3] - this.#y, dy = this.#dy;
    if (!this.#isRay) {
      const reach = this.reach;
      if (+(left > reach) | +(top > reach) | +(-right > reach) | +(-bottom > reach)) return false;
      const gapX = max(left, 0, -right), gapY = max(top, 0, -bottom);
      this.#distance = Math.sqrt(gapX * gapX + gapY * gapY);
      return this.#distance <= reach;
    }
    // This divides, since a rounded reciprocal would miss a ray that only touches a corner. A ray along an
    // edge gives 0 / 0, which no comparison rejects.
    const inX = (dx < 0 ? right : left) / dx, outX = (dx < 0 ? left : right) / dx;
    const inY = (dy < 0 ? bottom : top) / dy, outY = (dy < 0 ? top : bottom) / dy;
    if (+(inX > outY) | +(inY > outX) | +(inX > 1) | +(inY > 1) | +(outX < 0) | +(outY < 0)) return false;
    this.#distance = max(inX > 0 ? inX : 0, inY > 0 ? inY : 0);
    return true;
  }

  /** Ranks the object whose box was last measured. @param {number} id */
  add(id) {
    const isFull = this.#size === this.#limit, at = isFull ? 0 : this.#size++;
    if (isFull && this.#distance === this.reach && id > this.#ids[0]) return;
    if (at === this.#ids.length) {
      this.#ids = grown(this.#ids, 2 * at);
      this.#distances = grown(this.#distances, 2 * at);
    }
    this.#ids[at] = id;
    this.#distances[at] = this.#distance;
    if (this.#size < this.#limit) return;
    if (isFull) this.#sink(0, 0);
    else this.#makeHeap();
    this.reach = this.#distances[0];
  }

  /** Writes the results, nearest first, and returns their number. @param {Ids} ids */
  finish(ids) {
    const count = this.#size;
    if (count < this.#limit) this.#makeHeap();
    for (let i = 0; i < count; i++) ids[i] = 0; // An array with gaps would be slow.
    while (this.#size > 0) {
      ids[--this.#size] = this.#ids[0];
      this.#sink(this.#size, 0);
    }
    return count;
  }

  #makeHeap() {
    for (let at = (this.#size >> 1) - 1; at >= 0; at--) this.#sink(at, at);
  }

  /** Puts the result `from` at `at`, or below if it is nearer. @param {number} from @param {number} at */
  #sink(from, at) {
    const ids = this.#ids, distances = this.#distances, id = ids[from], distance = distances[from];
    for (let child = 2 * at + 1; child < this.#size; at = child, child = 2 * at + 1) {
      if (child + 1 < this.#size) {
        const a = distances[child], b = distances[child + 1];
        child += a === b ? +(ids[child + 1] > ids[child]) : +(b > a);
      }
      if (distances[child] < distance || (distances[child] === distance && ids[child] < id)) break;
      ids[at] = ids[child];
      distances[at] = distances[child];
    }
    ids[at] = id;
    distances[at] = distance;
  }
}

/** 1 if the boxes touch, or else 0. @type {(boxes: Float64Array, at: number, box: Box) => number} */
const touches = (boxes, at, { minX, minY, maxX, maxY }) =>
  +(boxes[at] <= maxX) & +(boxes[at + 1] <= maxY) & +(boxes[at + 2] >= minX) & +(boxes[at + 3] >= minY);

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
  const { minX, minY, maxX, maxY } = box;
  const hasNumbers = typeof minX === "number" && typeof minY === "number" &&
    typeof maxX === "number" && typeof maxY === "number";
  if (hasNumbers && minX <= maxX && minY <= maxY) return;
  refuse(`a box needs numbers with min <= max, but goes from ${minX}, ${minY} to ${maxX}, ${maxY}`);
}

/** @param {Point} point */
function checkPoint(point) {
  if (Number.isFinite(point.x) && Number.isFinite(point.y)) return;
  refuse(`a point needs a finite x and y, but is ${point.x}, ${point.y}`);
}
