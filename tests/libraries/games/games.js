// Small games on the real quadtree-js and quadtree-ts, each of which uses its tree in another way.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const QuadtreeJs = require("@timohausmann/quadtree-js");
const { Circle, Line, Quadtree, Rectangle } = require("@timohausmann/quadtree-ts");

/** @typedef {{ max_depth: number, cell_limit: number, upkeep?: string, update_form?: string }} Setting */

/** The libraries' defaults, with which every game is written. @type {Setting} */
export const ownSetting = { max_depth: 4, cell_limit: 10 };

/** A world, and seeded things that move in it. */
export class Field {
  constructor(seed, width, height) {
    this.state = seed;
    this.width = width;
    this.height = height;
  }

  between(low, high) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * this.state) / 2 ** 32;
  }

  /** `make` takes a place. The things are spread evenly, or in so many crowds. */
  scatter(count, make, { speed = 1, crowds = 0 } = {}) {
    const anywhere = () => ({ x: this.between(0, this.width), y: this.between(0, this.height) });
    const centers = Array.from({ length: crowds }, anywhere);
    const near = (at, side) => Math.abs(at + this.between(-0.06, 0.06) * side) % side;
    return Array.from({ length: count }, (_, index) => {
      const center = centers[index % crowds];
      const place = center ? { x: near(center.x, this.width), y: near(center.y, this.height) } : anywhere();
      return Object.assign(make(place), { vx: this.between(-speed, speed), vy: this.between(-speed, speed) });
    });
  }

  move(thing) {
    if (thing.x + thing.vx < 0 || thing.x + thing.vx > this.width) thing.vx = -thing.vx;
    if (thing.y + thing.vy < 0 || thing.y + thing.vy > this.height) thing.vy = -thing.vy;
    thing.x += thing.vx;
    thing.y += thing.vy;
  }

  jsTree({ max_depth, cell_limit }) {
    return new QuadtreeJs({ x: 0, y: 0, width: this.width, height: this.height }, cell_limit, max_depth);
  }

  tsTree({ max_depth, cell_limit }) {
    const { width, height } = this;
    return new Quadtree({ width, height, maxLevels: max_depth, maxObjects: cell_limit });
  }
}

const plainBox = (side) => (place) => ({ x: place.x, y: place.y, width: side, height: side });
const rectangle = (width, height) => (place) => new Rectangle({ ...place, width, height });
const circle = (r) => (place) => new Circle({ ...place, r });

function boxesTouch(a, b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

function circlesTouch(a, b) {
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= (a.r + b.r) ** 2;
}

function lineTouchesCircle({ x1, y1, x2, y2 }, { x, y, r }) {
  const dx = x2 - x1;
  const dy = y2 - y1;
  const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
  return (x1 + along * dx - x) ** 2 + (y1 + along * dy - y) ** 2 <= r * r;
}

function countHits(tree, queries, touch) {
  let hits = 0;
  for (const query of queries) {
    for (const other of tree.retrieve(query)) if (other !== query && touch(query, other)) hits++;
  }
  return hits;
}

/** Fills the tree. Returns the part of a frame that moves `movers` and brings the tree up to date. */
function keep(field, tree, upkeep, { movers, still = [], fast = true }) {
  const all = [...still, ...movers];
  for (const thing of all) tree.insert(thing);
  return () => {
    for (const thing of movers) {
      field.move(thing);
      if (upkeep === "update") tree.update(thing, fast);
    }
    if (upkeep === "update") return;
    tree.clear();
    for (const thing of all) tree.insert(thing);
  };
}

/**
 * @param {Field} field @param {() => void} advance Moves the stored things.
 * @param {any[]} outsiders The queries, if they are not stored and so move by themselves.
 */
function game(field, tree, advance, outsiders, search) {
  const play = () => {
    advance();
    for (const thing of outsiders) field.move(thing);
    return search();
  };
  return { tree, play };
}

/**
 * Each takes a seed and a setting. `play` runs one frame, and returns the number of hits.
 * @typedef {(seed: number, setting: Setting) => { tree, play(): number }} Start
 * @type {Record<string, { library: string, use: string, start: Start }>}
 */
export const games = {
  cursor: {
    library: "quadtree-js",
    use: "rebuilt; only a cursor queries",
    start(seed, setting) {
      const field = new Field(seed, 1600, 900);
      const tree = field.jsTree(setting);
      const advance = keep(field, tree, "rebuild", { movers: field.scatter(2500, plainBox(10)) });
      const cursor = field.scatter(1, plainBox(32), { speed: 40 });
      return game(field, tree, advance, cursor, () => countHits(tree, cursor, boxesTouch));
    },
  },
  swarm: {
    library: "quadtree-js",
    use: "rebuilt; everything queries, in crowds",
    start(seed, setting) {
      const field = new Field(seed, 4000, 4000);
      const tree = field.jsTree(setting);
      const movers = field.scatter(1500, plainBox(8), { crowds: 6 });
      const advance = keep(field, tree, "rebuild", { movers });
      return game(field, tree, advance, [], () => countHits(tree, movers, boxesTouch));
    },
  },
  marbles: {
    library: "quadtree-ts",
    use: "rebuilt; everything queries, as circles",
    start(seed, { upkeep = "rebuild", ...setting }) {
      const field = new Field(seed, 1200, 1200);
      const tree = field.tsTree(setting);
      const movers = field.scatter(1000, circle(6));
      const advance = keep(field, tree, upkeep, { movers });
      return game(field, tree, advance, [], () => countHits(tree, movers, circlesTouch));
    },
  },
  towers: {
    library: "quadtree-ts",
    use: "rebuilt; towers query wide ranges",
    start(seed, { upkeep = "rebuild", ...setting }) {
      const field = new Field(seed, 2000, 2000);
      const tree = field.tsTree(setting);
      const advance = keep(field, tree, upkeep, { movers: field.scatter(1500, circle(7)) });
      const ranges = field.scatter(120, circle(160));
      return game(field, tree, advance, [], () => countHits(tree, ranges, circlesTouch));
    },
  },
  shooter: {
    library: "quadtree-ts",
    use: "fast updates; bullets query",
    start(seed, { upkeep = "update", ...setting }) {
      const field = new Field(seed, 1600, 900);
      const tree = field.tsTree(setting);
      const advance = keep(field, tree, upkeep, { movers: field.scatter(600, rectangle(18, 18)) });
      const bullets = field.scatter(400, rectangle(4, 4), { speed: 9 });
      return game(field, tree, advance, bullets, () => countHits(tree, bullets, boxesTouch));
    },
  },
  village: {
    library: "quadtree-ts",
    use: "plain updates; those that walk query",
    start(seed, { upkeep = "update", update_form = "plain", ...setting }) {
      const field = new Field(seed, 2000, 2000);
      const tree = field.tsTree(setting);
      const movers = field.scatter(30, rectangle(16, 24));
      const still = field.scatter(700, rectangle(32, 32));
      const advance = keep(field, tree, upkeep, { movers, still, fast: update_form === "fast" });
      return game(field, tree, advance, [], () => countHits(tree, movers, boxesTouch));
    },
  },
  atlas: {
    library: "quadtree-ts",
    use: "a static world; cameras query",
    start(seed, { upkeep = "update", ...setting }) {
      const field = new Field(seed, 20000, 20000);
      const tree = field.tsTree(setting);
      const still = field.scatter(8000, rectangle(24, 24));
      const advance = keep(field, tree, upkeep, { movers: [], still });
      const cameras = field.scatter(60, rectangle(480, 270), { speed: 30 });
      return game(field, tree, advance, cameras, () => countHits(tree, cameras, boxesTouch));
    },
  },
  lasers: {
    library: "quadtree-ts",
    use: "a few updates; guards cast rays",
    start(seed, { upkeep = "update", ...setting }) {
      const field = new Field(seed, 3000, 3000);
      const tree = field.tsTree(setting);
      const movers = field.scatter(4, circle(10));
      const advance = keep(field, tree, upkeep, { movers, still: field.scatter(3000, circle(8)) });
      const guards = field.scatter(250, (place) => place, { speed: 3 });
      const sightOf = ({ x, y, vx, vy }) => new Line({ x1: x, y1: y, x2: x + 120 * vx, y2: y + 120 * vy });
      const search = () => countHits(tree, guards.map(sightOf), lineTouchesCircle);
      return game(field, tree, advance, guards, search);
    },
  },
};
