// Plays frames in a real npm quadtree, or in one of the plain structures that a game might use in its place. The
// one argument is a JSON file with the request, and the answer is lines of numbers.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { argv, cpuUsage, stdout } from "node:process";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const request = JSON.parse(readFileSync(argv[2], "utf8"));
const isTs = request.library === "quadtree-ts";
const exported = request.library.startsWith("quadtree-") && require(`@timohausmann/${request.library}`);

/** An area is `{ box }`, with a `circle` or a `line` beside it if it is one. */
function shapeOf({ box: [x, y, right, bottom], circle, line }) {
  const plain = { x, y, width: right - x, height: bottom - y };
  if (!isTs) return plain;
  if (circle) return new exported.Circle({ x: circle[0], y: circle[1], r: circle[2] });
  if (line) return new exported.Line({ x1: line[0], y1: line[1], x2: line[2], y2: line[3] });
  return new exported.Rectangle(plain);
}

/** A game's own test of a candidate, which is about as cheap for any shape. */
function isNear(a, b) {
  if (b.r !== undefined) return ((a.x ?? a.x1) - b.x) ** 2 + ((a.y ?? a.y1) - b.y) ** 2 <= ((a.r ?? 1) + b.r) ** 2;
  const x = a.x ?? a.x1, y = a.y ?? a.y1;
  return x <= b.x + b.width && b.x <= x + (a.width ?? 1) && y <= b.y + b.height && b.y <= y + (a.height ?? 1);
}

function treeOf(setting) {
  const [x, y, right, bottom] = request.world;
  const bounds = { x, y, width: right - x, height: bottom - y };
  const { max_depth: maxLevels, cell_limit: maxObjects, min_depth: minLevels } = setting;
  return isTs
    ? new exported.Quadtree({ ...bounds, maxLevels, maxObjects, minLevels })
    : new exported(bounds, maxObjects, maxLevels);
}

function countHits(query, candidates) {
  let hits = 0;
  for (const other of candidates) if (isNear(query, other)) hits++;
  return hits;
}

// Each structure has `clear`, `insert`, `remove` and `search`, which returns its hits. The plain ones test each
// pair once, so they stop at the object numbered `end`.

function quadtree(setting) {
  const tree = treeOf(setting);
  const fast = setting.update_form !== "plain";
  return {
    clear: () => tree.clear(),
    insert: (object) => tree.insert(object),
    remove: (object) => tree.remove(object, fast),
    search: (query) => countHits(query, tree.retrieve(query)),
  };
}

function hash({ cell_size: size }) {
  const cells = new Map();
  let searches = 0;
  const forEachKey = ({ x, y, width, height }, visit) => {
    for (let row = Math.floor(y / size); row <= Math.floor((y + height) / size); row++) {
      for (let column = Math.floor(x / size); column <= Math.floor((x + width) / size); column++) {
        visit((row << 15) ^ column);
      }
    }
  };
  return {
    clear: () => cells.clear(),
    insert: (object) => forEachKey(object, (key) => cells.get(key)?.push(object) ?? cells.set(key, [object])),
    remove: (object) => forEachKey(object, (key) => cells.get(key).splice(cells.get(key).indexOf(object), 1)),
    search(query, end) {
      let hits = 0;
      searches++;
      forEachKey(query, (key) => {
        for (const other of cells.get(key) ?? []) {
          if (other.number >= end || other.seenIn === searches) continue;
          other.seenIn = searches;
          if (isNear(query, other)) hits++;
        }
      });
      return hits;
    },
  };
}

function scan(setting, objects) {
  const nothing = () => {};
  const search = (query, end) => {
    let hits = 0;
    for (let number = 0; number < end; number++) if (isNear(query, objects[number])) hits++;
    return hits;
  };
  return { clear: nothing, insert: nothing, remove: nothing, search };
}

/** A game that goes back and forth between the first two frames, which hold the same objects. */
function gameOf(setting) {
  const [first, second] = request.frames;
  const objects = first.stored.map((area, number) => Object.assign(shapeOf(area), { number, seenIn: 0 }));
  const places = [first, second].map((frame) => frame.stored.map(shapeOf));
  const movers = objects.filter(({ number }) => `${first.stored[number].box}` !== `${second.stored[number].box}`);
  const active = objects.filter(({ number }) => first.stored[number].queries);
  const queries = [first, second].map((frame) => frame.queries.map(shapeOf));
  const structure = ({ hash, scan }[request.library] ?? quadtree)(setting, objects);
  const updates = setting.upkeep === "update";
  objects.forEach((object) => structure.insert(object));
  let frame = 0;
  return () => {
    frame = 1 - frame;
    for (const object of movers) {
      if (updates) structure.remove(object);
      object.x = places[frame][object.number].x;
      object.y = places[frame][object.number].y;
      if (updates) structure.insert(object);
    }
    if (!updates) {
      structure.clear();
      for (const object of objects) structure.insert(object);
    }
    let hits = 0;
    for (const object of active) hits += structure.search(object, object.number);
    for (const query of queries[frame]) hits += structure.search(query, objects.length);
    return hits;
  };
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const nodesOf = (node) => [node, ...node.nodes.flatMap(nodesOf)];
const cpuMilliseconds = () => sum(Object.values(cpuUsage())) / 1000;

/** The CPU time of a frame, over a lap that is long enough to take its share of garbage collection. */
function lap(setting) {
  const play = gameOf(setting);
  // The hits are kept so that the compiler cannot drop the tests.
  request.hits = play();
  const start = cpuMilliseconds();
  let frames = 0;
  for (; cpuMilliseconds() - start < 12; frames++) request.hits += play();
  return (cpuMilliseconds() - start) / frames;
}

const jobs = {
  /** For each setting and frame: the nodes, the entries, and the candidates of the objects and of the queries. */
  count: () =>
    request.settings.flatMap((setting) =>
      request.frames.map(({ stored, queries }) => {
        const tree = treeOf(setting);
        stored.forEach((area) => tree.insert(shapeOf(area)));
        const candidates = (areas) => sum(areas.map((area) => tree.retrieve(shapeOf(area)).length));
        const nodes = nodesOf(tree);
        const entries = sum(nodes.map((node) => node.objects.length));
        return [nodes.length, entries, candidates(stored.filter((area) => area.queries)) + candidates(queries)];
      }),
    ),
  /** For each round, the milliseconds of each setting. One more round before them lets the compiler warm up. */
  time: () => Array.from({ length: request.rounds + 1 }, () => request.settings.map(lap)).slice(1),
  async construct() {
    const { createQuadtree } = await import(pathToFileURL(request.module).href);
    const tree = createQuadtree(isTs ? exported.Quadtree : exported);
    const { x, y, width, height } = tree.bounds;
    const setting = isTs ? [tree.maxLevels, tree.maxObjects] : [tree.max_levels, tree.max_objects];
    return [[...setting, x, y, width, height]];
  },
};

for (const line of await jobs[request.job]()) stdout.write(`${line.join(" ")}\n`);
