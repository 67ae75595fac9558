// Plays frames in a real npm quadtree. The one argument is a JSON file with the request, and the
// answer is lines of numbers.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";
import { argv, stdout } from "node:process";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const request = JSON.parse(readFileSync(argv[2], "utf8"));
const exported = require(`@timohausmann/${request.library}`);
const isTs = request.library === "quadtree-ts";

function rectangleOf([x, y, right, bottom]) {
  const plain = { x, y, width: right - x, height: bottom - y };
  return isTs ? new exported.Rectangle(plain) : plain;
}

function treeOf(frame, [depth, limit]) {
  const { x, y, width, height } = rectangleOf(request.world);
  const tree = isTs
    ? new exported.Quadtree({ x, y, width, height, maxLevels: depth, maxObjects: limit })
    : new exported({ x, y, width, height }, limit, depth);
  for (const object of frame.stored) tree.insert(object);
  return tree;
}

function overlap(a, b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

/** A game's frame: build the tree, and test each asker against what it retrieves. */
function play(frame, setting) {
  const tree = treeOf(frame, setting);
  let hits = 0;
  for (const asker of frame.askers) {
    for (const other of tree.retrieve(asker)) if (overlap(asker, other)) hits++;
  }
  return hits;
}

/** The same with no tree, and each pair once. */
function scan({ stored, askers }) {
  let hits = 0;
  for (let a = 0; a < askers.length; a++) {
    const end = askers === stored ? a : stored.length;
    for (let b = 0; b < end; b++) if (overlap(askers[a], stored[b])) hits++;
  }
  return hits;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const nodesOf = (node) => [node, ...node.nodes.flatMap(nodesOf)];

/** For each frame of each round, the milliseconds of each player. */
function race(frames, players) {
  const heats = [];
  // One round more than was asked for lets the compiler warm up.
  for (let round = 0; round <= request.rounds; round++) {
    for (const frame of frames) {
      const times = players.map(() => 0);
      for (let turn = 0; turn < players.length; turn++) {
        const player = (turn + heats.length) % players.length;
        const start = performance.now();
        // The hits are kept so that the compiler cannot drop the tests.
        frame.hits = players[player](frame);
        times[player] = performance.now() - start;
      }
      heats.push(times);
    }
  }
  return heats.slice(frames.length);
}

const playerOf = (setting) => (frame) => play(frame, setting);

const jobs = {
  count: (frames) =>
    request.settings.flatMap((setting) =>
      frames.map((frame) => {
        const tree = treeOf(frame, setting);
        const nodes = nodesOf(tree);
        const candidates = frame.askers.map((asker) => tree.retrieve(asker).length);
        return [nodes.length, sum(nodes.map((node) => node.objects.length)), sum(candidates)];
      }),
    ),
  time: (frames) => race(frames, request.settings.map(playerOf)),
  scan: (frames) => race(frames, [scan, ...request.settings.map(playerOf)]),
  async construct() {
    const { createQuadtree } = await import(pathToFileURL(request.module).href);
    const tree = createQuadtree(isTs ? exported.Quadtree : exported);
    const { x, y, width, height } = tree.bounds;
    const setting = isTs ? [tree.maxLevels, tree.maxObjects] : [tree.max_levels, tree.max_objects];
    return [[...setting, x, y, width, height]];
  },
};

const frames = (request.frames ?? []).map((frame) => {
  const stored = frame.stored.map(rectangleOf);
  return { stored, askers: frame.queries?.map(rectangleOf) ?? stored };
});
for (const line of await jobs[request.job](frames)) stdout.write(`${line.join(" ")}\n`);
