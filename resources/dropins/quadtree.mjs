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
/**
 * @typedef {number[] | Int32Array} Ids A search fills it from index 0, and what lies past its count is stale.
 * An Int32Array cannot grow, so it must have room for all the results.
 */

const idLimit = 1 << 22, allLayers = -1;
/** For each layer, the mask of the layers with which it makes pairs. */
const pairMasks = Int32Array.from(collisionMasks, (mask, layer) =>
  (passiveLayers >> layer) & 1 ? mask & ~passiveLayers : mask);
const { max, min } = Math;

/** The root is 65,536 steps wide, so the tree works in integers. A span is a box in steps. */
const greatestDepth = 16, steps = 1 << greatestDepth;

// An entry puts one object in one leaf. It is two integers, known by their offsets, and 0 ends a list.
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
  #seen = new Float64Array(64); // The last search that met it.

  #root = new Cell();
  /** @type {Cell[] | null} Four cells to use again. The first one's `children` are the next four. */
  #spareCells = null;
  #entries = new Int32Array(entrySize * 64);
  #entriesEnd = entrySize;
  #freeEntry = 0;
  #span = new Int32Array(4); // That of a query, or that which a moving object had.
  #search = 0;
  #pairFinder = new PairFinder();
  #ranking = new Ranking();

  /** @param {{ maxDepth?: number, cellLimit?: number, world?: Box }} setting */
  constructor({ maxDepth = defaults.maxDepth, cellLimit = defaults.cellLimit, world: box = world } = {}) {
    if (maxDepth >>> 0 !== maxDepth || maxDepth > greatestDepth)
      refuse(`maxDepth must be a whole number from 0 to ${greatestDepth}, not ${maxDepth}`);
    if (!Number.isInteger(cellLimit) || cellLimit < 1)
      refuse(`cellLimit must be a whole number over 0, not ${cellLimit}`);
    checkBox(box);
    this.#step = max(box.maxX - box.minX, box.maxY - box.minY) / steps;
    if (!(this.#step > 0 && this.#step < Infinity)) refuse("the world must have a finite size over 0");
    this.#originX = box.minX;
    this.#originY = box.minY;
    this.#leastShift = greatestDepth - maxDepth;
    this.#cellLimit = min(cellLimit, idLimit);
    this.#place(this.#root, 0, 0, greatestDepth);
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
    if (id >= this.#layerBits.length) this.#makeRoomFor(id);
    this.#layerBits[id] = 1 << layer;
    this.#shifts[id] = greatestDepth;
    this.#setBox(id, box);
    this.#update(this.#descend(this.#spans, 4 * id, 0, 1), id, 0, 1);
  }

  /** @param {number} id @param {Box} box */
  move(id, box) {
    if (!this.has(id)) refuse(`the id ${id} is not stored`);
    checkBox(box);
    const spans = this.#spans, old = this.#span, at = 4 * id;
    const minX = (old[0] = spans[at]), minY = (old[1] = spans[at + 1]);
    const maxX = (old[2] = spans[at + 2]), maxY = (old[3] = spans[at + 3]);
    this.#setBox(id, box);
    const changedBits =
      (minX ^ spans[at]) | (minY ^ spans[at + 1]) | (maxX ^ spans[at + 2]) | (maxY ^ spans[at + 3]);
    if (changedBits >> this.#shifts[id] === 0) return; // Most moves stay in the same leaves.
    this.#shifts[id] = greatestDepth;
    this.#update(this.#descend(spans, at, changedBits, 0), id, 1, 1);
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
    return this.#queryIn(this.#descend(this.#span, 0, 0, 0), box, ids, mask, 0);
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
    if (!(count >= 0 && range >= 0)) refuse(`count and range must be 0 or more, not ${count} and ${range}`);
    if (count < 1) return 0;
    this.#search++;
    this.#ranking.start(point, null, min(count, idLimit) | 0, range);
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
    const capacity = min(2 * id, idLimit);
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
    spans[at] = min(max((box.minX - x) / step, 0), steps - 1);
    spans[at + 1] = min(max((box.minY - y) / step, 0), steps - 1);
    spans[at + 2] = min(max((box.maxX - x) / step, 0), steps - 1);
    spans[at + 3] = min(max((box.maxY - y) / step, 0), steps - 1);
  }

  /**
   * Goes straight to the smallest cell that holds a span, and the one from which it differs by `changedBits`.
   * It adds `added` to the counts on the way.
   * @param {Int32Array} spans @param {number} at @param {number} changedBits @param {number} added
   */
  #descend(spans, at, changedBits, added) {
    const x = spans[at], y = spans[at + 1];
    const differing = changedBits | (x ^ spans[at + 2]) | (y ^ spans[at + 3]);
    let cell = this.#root;
    for (let shift = greatestDepth - 1; cell.children && differing >> shift === 0; shift--) {
      cell.count += added;
      cell = cell.children[((x >> shift) & 1) | (((y >> shift) & 1) << 1)];
    }
    return cell;
  }

  /**
   * Takes an object from its old span to its new one in one descent, and splits and merges on the way.
   * `wasIn` and `isIn` are 1 if that span touches the cell, or else 0.
   * @param {Cell} cell @param {number} id @param {number} wasIn @param {number} isIn
   */
  #update(cell, id, wasIn, isIn) {
    const old = this.#span, spans = this.#spans, children = cell.children;
    cell.count += (isIn & countsIn(cell, spans, 4 * id)) - (wasIn & countsIn(cell, old, 0));
    if (children) {
      const before = wasIn ? childrenTouched(cell, old, 0) : 0;
      const after = isIn ? childrenTouched(cell, spans, 4 * id) : 0;
      for (let rest = before | after; rest !== 0; rest &= rest - 1) {
        const i = lowestBit(rest);
        this.#update(children[i], id, (before >> i) & 1, (after >> i) & 1);
      }
      if (cell.count <= this.#cellLimit) this.#merge(cell, children);
      return;
    }
    if (!isIn) this.#removeEntry(cell, id);
    else if (!wasIn) this.#addEntry(cell, id);
    else this.#shifts[id] = min(this.#shifts[id], cell.shift);
    this.#splitIfFull(cell);
  }

  /** @param {Cell} cell */
  #splitIfFull(cell) {
    if (cell.count <= this.#cellLimit || cell.shift === this.#leastShift) return;
    const children = this.#spareCells ?? [new Cell(), new Cell(), new Cell(), new Cell()];
    this.#spareCells = children[0].children;
    for (let i = 0, shift = cell.shift - 1; i < 4; i++)
      this.#place(children[i], cell.x + ((i & 1) << shift), cell.y + ((i >> 1) << shift), shift);
    while (cell.head !== 0) {
      const id = this.#popEntry(cell), counts = countsIn(children[0], this.#spans, 4 * id);
      for (let rest = childrenTouched(cell, this.#spans, 4 * id); rest !== 0; rest &= rest - 1) {
        const child = children[lowestBit(rest)];
        child.count += counts;
        this.#addEntry(child, id);
      }
    }
    cell.children = children;
    for (let i = 0; i < 4; i++) this.#splitIfFull(children[i]);
  }

  /** @param {Cell} cell @param {Cell[]} children They are leaves, since none counts more than its parent. */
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

  /** Makes an empty leaf. @param {Cell} cell @param {number} x @param {number} y @param {number} shift */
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
    const entry = this.#freeEntry || this.#entriesEnd;
    if (entry === this.#freeEntry) this.#freeEntry = this.#entries[entry + NEXT];
    else this.#entriesEnd += entrySize;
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

  /** The leaf's first object takes the place of this one. @param {Cell} leaf @param {number} id */
  #removeEntry(leaf, id) {
    const entries = this.#entries;
    let entry = leaf.head;
    while (entries[entry + ID] !== id) entry = entries[entry + NEXT];
    entries[entry + ID] = this.#popEntry(leaf);
  }

  // Searching

  /** @param {Cell} cell @param {Ids} pairs @param {number} end @returns {number} The new end of `pairs`. */
  #pairsIn(cell, pairs, end) {
    if (cell.children) {
      for (let i = 0; i < 4; i++) end = this.#pairsIn(cell.children[i], pairs, end);
      return end;
    }
    const entries = this.#entries, finder = this.#pairFinder;
    for (let entry = cell.head; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      finder.add(id, lowestBit(this.#layerBits[id]), tagIn(cell, this.#spans, 4 * id), this.#boxes);
    }
    return finder.finish(pairs, end);
  }

  /** @param {Cell} cell @param {Box} box @param {Ids} ids @param {number} mask @param {number} count */
  #queryIn(cell, box, ids, mask, count) {
    if (cell.children) {
      for (let rest = childrenTouched(cell, this.#span, 0); rest !== 0; rest &= rest - 1)
        count = this.#queryIn(cell.children[lowestBit(rest)], box, ids, mask, count);
      return count;
    }
    const entries = this.#entries, boxes = this.#boxes, spans = this.#spans, layerBits = this.#layerBits;
    const tag = tagIn(cell, this.#span, 0);
    for (let entry = cell.head; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID], isWanted = +((mask & layerBits[id]) !== 0);
      ids[count] = id;
      count += touches(boxes, 4 * id, box) & firstMeet(tag, tagIn(cell, spans, 4 * id)) & isWanted;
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
        const child = children[i ^ nearest];
        if (ranking.reaches(child.bounds, 0)) this.#rankIn(child, point, mask);
      }
    }
    for (let entry = cell.head; entry !== 0; entry = entries[entry + NEXT]) {
      const id = entries[entry + ID];
      if (ranking.reaches(this.#boxes, 4 * id) && this.#isNew(id, mask)) ranking.add(id);
    }
  }

  /** Whether this search wants an object and has not met it. @param {number} id @param {number} mask */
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
  const columns = (spans[at + 2] >> shift) - (spans[at] >> shift) + 1;
  const rows = (spans[at + 3] >> shift) - (spans[at + 1] >> shift) + 1;
  return +(columns <= 2) & +(rows <= 2);
}

/** A bit for each child that it touches. @param {Cell} cell @param {Int32Array} spans @param {number} at */
function childrenTouched({ x, y, shift }, spans, at) {
  const middleX = x + (1 << (shift - 1)), middleY = y + (1 << (shift - 1));
  const columns = +(spans[at] < middleX) | (+(spans[at + 2] >= middleX) << 1);
  return (columns * +(spans[at + 1] < middleY)) | ((columns * +(spans[at + 3] >= middleY)) << 2);
}

/**
 * A span's tag in a leaf has a bit for each axis along which it starts there.
 * @type {(leaf: Cell, spans: Int32Array, at: number) => number}
 */
const tagIn = (leaf, spans, at) => +(spans[at] >= leaf.x) | (+(spans[at + 1] >= leaf.y) << 1);

/**
 * Two boxes can share many leaves. This is 1 only in the first of those, so that they are reported once.
 * @type {(tagA: number, tagB: number) => number}
 */
const firstMeet = (tagA, tagB) => +((tagA | tagB) === 3);

/** The index of the lowest bit that is set. @param {number} bits */
const lowestBit = (bits) => 31 - Math.clz32(bits & -bits);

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
