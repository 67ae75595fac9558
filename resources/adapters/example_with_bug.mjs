// An adapter around a quadtree with a classic bug, to show what validation finds:
//
//     gridtune validate recording.csv --adapter example_with_bug.mjs
//
// A cell that splits hands only the first of its objects to each child. The tree looks right when it is
// drawn, and it is fast, but the other objects are gone. The line to delete is marked BUG.

/** @typedef {{ minX: number, minY: number, maxX: number, maxY: number }} Box */

export const parameters = {
  max_depth: { value: 4, sweep: [2, 3, 4, 5, 6] },
  cell_limit: { value: 10, sweep: [4, 8, 16, 32, 64, 128, 1000000] },
};

/** @param {{ max_depth: number, cell_limit: number }} setting @param {Box} world */
export function create(setting, world) {
  const tree = new Quadtree(world, setting.max_depth, setting.cell_limit);
  return {
    insert(/** @type {Box} */ object) { tree.insert(object); },
    query(/** @type {Box} */ area) { return tree.retrieve(area, []); },
  };
}

/** An object goes to every leaf that it touches. One outside the world belongs to a border cell. */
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
    /** @type {Quadtree[]} Low x and low y, high x, high y, and then high x and high y. */
    this.children = [];
  }

  /** @param {Box} box @param {number} child */
  reaches(box, child) {
    return (child % 2 === 0 ? box.minX < this.midX : box.maxX >= this.midX) &&
      (child < 2 ? box.minY < this.midY : box.maxY >= this.midY);
  }

  /** @param {Box} object */
  insert(object) {
    for (let child = 0; child < this.children.length; child++) {
      if (this.reaches(object, child)) this.children[child].insert(object);
    }
    if (this.children.length > 0) return;
    this.objects.push(object);
    if (this.objects.length > this.limit && this.levelsLeft > 0) this.split();
  }

  split() {
    const { bounds: { minX, minY, maxX, maxY }, midX, midY } = this;
    this.children = [
      { minX, minY, maxX: midX, maxY: midY },
      { minX: midX, minY, maxX, maxY: midY },
      { minX, minY: midY, maxX: midX, maxY },
      { minX: midX, minY: midY, maxX, maxY },
    ].map((bounds) => new Quadtree(bounds, this.levelsLeft - 1, this.limit));
    for (let child = 0; child < 4; child++) {
      for (const object of this.objects) {
        if (!this.reaches(object, child)) continue;
        this.children[child].insert(object);
        break; // BUG: this child's other objects are never handed down.
      }
    }
    this.objects = [];
  }

  /** @param {Box} area @param {Box[]} found */
  retrieve(area, found) {
    for (const object of this.objects) found.push(object);
    for (let child = 0; child < this.children.length; child++) {
      if (this.reaches(area, child)) this.children[child].retrieve(area, found);
    }
    return found;
  }
}
