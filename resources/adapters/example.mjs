// An adapter, through which gridtune times and checks your own code. It works as it is:
//
//     gridtune tune recording.csv --adapter example.mjs
//
// To use your tree, delete the class below, import yours, and change the calls in `create`:
//
//     import { Quadtree } from "./src/quadtree.js";

/**
 * The world, an object or the area of a query. It also has its centre `x` and `y`, `width` and `height`,
 * `radius` if it is round, and in 3D `minZ`, `maxZ`, `z` and `depth`. An object has a whole number `id`, and
 * `item`, in which you can keep your game's own object for it.
 * @typedef {{ minX: number, minY: number, maxX: number, maxY: number }} Box
 */

// ---- The adapter ----

// `value` is your game's setting today, and `sweep` lists the values to try. Use any names.
export const parameters = {
  max_depth: { value: 4, sweep: [2, 3, 4, 5, 6, 7, 8, 10] },
  cell_limit: { value: 10, sweep: [2, 4, 8, 16, 32, 64, 128, 256, 1024] },
};

/** Makes an empty tree. @param {{ max_depth: number, cell_limit: number }} setting @param {Box} world */
export function create(setting, world) {
  const tree = new Quadtree(world, setting.max_depth, setting.cell_limit);
  return {
    insert(/** @type {Box} */ object) { tree.insert(object); },
    // Returns the objects that may touch the area, or their ids. Extras and repeats do no harm.
    query(/** @type {Box} */ area) { return tree.retrieve(area, []); },
    // Optional. It lets gridtune try updating the tree in place. The object still has its old box.
    remove(/** @type {Box} */ object) { tree.remove(object); },
  };
}

// ---- Your tree ----

/**
 * A textbook quadtree. An object stays in the smallest cell that holds all of it. Boxes are compared only
 * with the centre lines, so an object outside the world belongs to a border cell. It ignores z.
 */
class Quadtree {
  /** @param {Box} bounds @param {number} levelsLeft @param {number} limit */
  constructor(bounds, levelsLeft, limit) {
    this.bounds = bounds;
    this.levelsLeft = levelsLeft;
    this.limit = limit;
    this.midX = (bounds.minX + bounds.maxX) / 2;
    this.midY = (bounds.minY + bounds.maxY) / 2;
    /** @type {Box[]} */
    this.objects = [];
    /** @type {Quadtree[] | undefined} Low x and low y, high x, high y, and then high x and high y. */
    this.children = undefined;
  }

  /** @param {Box} box @returns {Quadtree | undefined} The child that holds all of the box. */
  childFor(box) {
    const right = box.minX >= this.midX, below = box.minY >= this.midY;
    if (!right && box.maxX >= this.midX) return undefined;
    if (!below && box.maxY >= this.midY) return undefined;
    return this.children?.[(right ? 1 : 0) + (below ? 2 : 0)];
  }

  /** @param {Box} object */
  insert(object) {
    const child = this.childFor(object);
    if (child) {
      child.insert(object);
    } else {
      this.objects.push(object);
      if (!this.children && this.objects.length > this.limit && this.levelsLeft > 0) this.split();
    }
  }

  split() {
    const { bounds: { minX, minY, maxX, maxY }, midX, midY, objects } = this;
    this.children = [
      { minX, minY, maxX: midX, maxY: midY },
      { minX: midX, minY, maxX, maxY: midY },
      { minX, minY: midY, maxX: midX, maxY },
      { minX: midX, minY: midY, maxX, maxY },
    ].map((bounds) => new Quadtree(bounds, this.levelsLeft - 1, this.limit));
    this.objects = [];
    for (const object of objects) this.insert(object);
  }

  /** @param {Box} object */
  remove(object) {
    const child = this.childFor(object);
    if (child) child.remove(object);
    else this.objects.splice(this.objects.indexOf(object), 1);
  }

  /** Adds the objects of each cell that the area touches. @param {Box} area @param {Box[]} found */
  retrieve(area, found) {
    const { objects, children, midX, midY } = this;
    for (const object of objects) found.push(object);
    if (!children) return found;
    if (area.minY < midY && area.minX < midX) children[0].retrieve(area, found);
    if (area.minY < midY && area.maxX >= midX) children[1].retrieve(area, found);
    if (area.maxY >= midY && area.minX < midX) children[2].retrieve(area, found);
    if (area.maxY >= midY && area.maxX >= midX) children[3].retrieve(area, found);
    return found;
  }
}
