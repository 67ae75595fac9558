// Replays a job through a JavaScript adapter. The manual's page "Harnesses" gives the job and the result.
import { openSync, readFileSync, writeFileSync } from "node:fs";
import Module from "node:module";
import { performance } from "node:perf_hooks";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

/** @typedef {number | string | boolean} Value */
/** @typedef {{ step: Float64Array, limit: number, wantsAnswers: boolean }} Play */
/** @typedef {{ values: [string, Value][], plays: Play[], repeatFrom: number, leastTime: number }} Lap */
/** @typedef {ReturnType<typeof makeObject>} GameObject */

const optionalCalls = ["remove", "move", "clear", "finish", "ray", "nearest", "pairs"];
const resultFile = openSync(String(process.env.GRIDTUNE_RESULT), "a");
/** @param {string} text */
const write = (text) => writeFileSync(resultFile, text);
/** @param {unknown} value */
const show = (value) => inspect(value, { depth: 0, compact: true, breakLength: Infinity }).slice(0, 120);

/** Ends with no stack trace, which would show only this file. @param {string} mistake @returns {never} */
function refuse(mistake) {
  writeFileSync(2, `Error: ${mistake}\n`);
  process.exit(1);
}

function readJob() {
  const bytes = readFileSync(String(process.env.GRIDTUNE_JOB));
  let at = 0;
  const take = (/** @type {number} */ size) => bytes.subarray(at, (at += size));
  const number = () => take(8).readDoubleLE();
  const text = () => take(number()).toString();
  const numbers = (count = number()) => new Float64Array(new Uint8Array(take(8 * count)).buffer);
  /** @type {<T>(read: () => T) => T[]} */
  const list = (read) => Array.from({ length: number() }, read);
  const value = (kind = number()) => (kind === 0 ? number() : kind === 1 ? text() : number() !== 0);

  const head = { path: text(), is3d: number() === 3, worldShape: numbers(7) };
  const steps = list(() => numbers());
  /** @type {Lap[]} */
  const laps = list(() => ({
    values: list(() => [text(), value()]),
    plays: list(() => ({ step: steps[number()], limit: number(), wantsAnswers: number() !== 0 })),
    repeatFrom: number(),
    leastTime: number(),
  }));
  return { ...head, laps };
}

write(`runtime Node.js ${process.versions.node}\n`);
const { path, is3d, worldShape, laps } = readJob();

// The adapter and its parameters

/** @param {string} name @param {unknown} value @returns {string} Its kind and its text. */
function describe(name, value) {
  if (Number.isFinite(value)) return `number ${value}`;
  if (typeof value === "boolean") return `flag ${value}`;
  if (typeof value === "string" && /^.+$/.test(value)) return `word ${value}`;
  refuse(`the parameter ${name} has the value ${show(value)}; use a finite number, a word, true or false`);
}

/** @param {string} name @param {any} entry @returns {Value} Its current value. */
function declare(name, entry) {
  if (!/^.+$/.test(name)) refuse(`${show(name)} cannot be the name of a parameter`);
  const { value, sweep = [], ...others } = entry instanceof Object ? entry : { value: entry };
  if (value === undefined || Object.keys(others).length > 0 || !Array.isArray(sweep))
    refuse(`the parameter ${name} must be like { value: 4, sweep: [2, 4, 8] }, but is ${show(entry)}`);
  write(`parameter ${name}\nvalue ${describe(name, value)}\n`);
  for (const other of sweep) {
    if (typeof other !== typeof value)
      refuse(`the parameter ${name} is a ${typeof value}, but its sweep has ${show(other)}`);
    write(`sweep ${describe(name, other)}\n`);
  }
  return value;
}

// Node.js knows the extension only in lower case.
const loadAsModule = String.raw`export const load = (url, context, next) =>
  next(url, /\.mjs$/i.test(url) ? { ...context, format: "module" } : context);`;
if (!path.endsWith(".mjs")) Module.register?.(`data:text/javascript,${encodeURIComponent(loadAsModule)}`);

const { create, parameters = {} } = await import(pathToFileURL(path).href);
if (typeof create !== "function") refuse("the adapter must have `export function create(setting, world)`");
if (!(parameters instanceof Object) || Array.isArray(parameters))
  refuse(`parameters must be like { max_depth: { value: 4 } }, but is ${show(parameters)}`);
const declared = Object.entries(parameters).map(([name, entry]) => [name, declare(name, entry)]);

/** @param {Record<string, Value>} setting */
function createStructure(setting) {
  const made = create(setting, world);
  if (made instanceof Promise) refuse("create must not be async; use await at the top level of the adapter");
  for (const name of ["insert", "query"]) {
    if (typeof made?.[name] !== "function")
      refuse(`create must return an object with the function ${name}, but returned ${show(made)}`);
  }
  for (const name of ["insert", "query", ...optionalCalls]) {
    if (made[name]?.[Symbol.toStringTag] === "AsyncFunction") refuse(`${name} must not be async`);
  }
  return made;
}

// Objects

/**
 * NaN makes V8 keep a field as a double, which it can overwrite without allocating.
 * @param {number} id @param {number} layer
 */
function makeObject(id, layer = 0) {
  const item = undefined, radius = /** @type {number | undefined} */ (undefined);
  return is3d
    ? { id, item, minX: NaN, minY: NaN, maxX: NaN, maxY: NaN, x: NaN, y: NaN, width: NaN, height: NaN, radius,
        layer, minZ: NaN, maxZ: NaN, z: NaN, depth: NaN }
    : { id, item, minX: NaN, minY: NaN, maxX: NaN, maxY: NaN, x: NaN, y: NaN, width: NaN, height: NaN, radius,
        layer };
}

/** @param {GameObject} object @param {Float64Array} code @param {number} at Where the shape is. */
function place(object, code, at) {
  const minX = code[at], minY = code[at + 1], maxX = code[at + 3], maxY = code[at + 4], radius = code[at + 6];
  object.minX = minX;
  object.minY = minY;
  object.maxX = maxX;
  object.maxY = maxY;
  object.x = (minX + maxX) / 2;
  object.y = (minY + maxY) / 2;
  object.width = maxX - minX;
  object.height = maxY - minY;
  // This field is not always a number, so writing one would allocate.
  if (radius === 0) object.radius = undefined;
  else if (object.radius === undefined || object.radius !== radius) object.radius = radius;
  if (!is3d) return object;
  object.minZ = code[at + 2];
  object.maxZ = code[at + 5];
  object.z = (code[at + 2] + code[at + 5]) / 2;
  object.depth = code[at + 5] - code[at + 2];
  return object;
}

/** @param {{ x: number, y: number, z?: number }} point @param {Float64Array} code @param {number} at */
function placePoint(point, code, at) {
  point.x = code[at];
  point.y = code[at + 1];
  if (is3d) point.z = code[at + 2];
  return point;
}

/** @param {Float64Array} code @param {number} at */
function placeArea(code, at) {
  area.item = undefined;
  return place(area, code, at);
}

/** @type {GameObject[]} */
const objects = [];
const world = place(makeObject(-1), worldShape, 0), area = makeObject(-1);
const from = { x: NaN, y: NaN }, to = { x: NaN, y: NaN };
/** The shape of each id. The box test reads these, since an adapter may change an object's fields. */
let boxes = new Float64Array(7 * 1024);
let found = new Int32Array(4096), foundCount = 0;
/** @type {any} What `create` returned. */
let structure;

/** @type {<T extends Float64Array | Int32Array>(array: T, larger: T) => T} */
const copyInto = (array, larger) => (larger.set(array), larger);

/** @param {unknown} candidate @param {string} call @returns {never} */
function refuseCandidate(candidate, call) {
  const cause = `${structure.unwrap ? "unwrap" : call} returned the candidate ${show(candidate)}`;
  if (typeof candidate === "number") refuse(`${cause}, but no object has that id`);
  refuse(`${cause}, which is neither an object from insert nor an id` +
    (structure.unwrap ? "" : "; add unwrap(candidate) to get one from it"));
}

/** @param {any} result @param {string} call @returns {unknown[]} */
function listOf(result, call) {
  if (typeof result !== "object" || !result?.[Symbol.iterator])
    refuse(`${call} must return an array of candidates, but returned ${show(result)}`);
  return ArrayBuffer.isView(result) ? /** @type {any} */ (result) : [...result];
}

/**
 * Notes the candidates that touch a box, as a game would. Its test of circles has only one branch.
 * @param {any} result @param {string} call @param {Float64Array} source @param {number} at Where the box is.
 */
function testCandidates(result, call, source, at) {
  const candidates = Array.isArray(result) ? result : listOf(result, call), count = candidates.length;
  if (foundCount + count >= found.length) found = copyInto(found, new Int32Array(2 * (foundCount + count)));
  const minX = source[at], minY = source[at + 1], maxX = source[at + 3], maxY = source[at + 4];
  const isRound = source[at + 6] > 0, owner = structure, unwraps = typeof owner.unwrap === "function";
  const all = boxes, ids = found, idCount = objects.length;
  let end = foundCount;
  for (let i = 0; i < count; i++) {
    const candidate = unwraps ? owner.unwrap(candidates[i]) : candidates[i];
    const id = typeof candidate === "number" ? candidate : candidate?.id;
    if (typeof id !== "number" || id >>> 0 !== id || id >= idCount) refuseCandidate(candidate, call);
    const b = 7 * id;
    const touches = isRound
      ? +(all[b] <= maxX) & +(minX <= all[b + 3]) & +(all[b + 1] <= maxY) & +(minY <= all[b + 4])
      : all[b] <= maxX && minX <= all[b + 3] && all[b + 1] <= maxY && minY <= all[b + 4];
    if (touches && (!is3d || (all[b + 2] <= source[at + 5] && source[at + 2] <= all[b + 5]))) ids[end++] = id;
  }
  ids[end] = -1;
  foundCount = end + 1;
}

/** @param {any} candidate One that `pairs` returned. @returns {number} */
function idInPair(candidate) {
  if (typeof structure.unwrap === "function") candidate = structure.unwrap(candidate);
  const id = typeof candidate === "number" ? candidate : candidate?.id;
  if (typeof id !== "number" || id >>> 0 !== id || id >= objects.length) refuseCandidate(candidate, "pairs");
  return id;
}

/** Notes the pairs whose boxes touch. @param {any} result */
function testPairs(result) {
  const candidates = Array.isArray(result) ? result : listOf(result, "pairs"), count = candidates.length;
  if (count % 2 === 1) refuse(`pairs must return two candidates for each pair, but its list has ${count}`);
  if (foundCount + count >= found.length) found = copyInto(found, new Int32Array(2 * (foundCount + count)));
  const all = boxes, ids = found;
  let end = foundCount;
  for (let i = 0; i < count; i += 2) {
    const first = idInPair(candidates[i]), second = idInPair(candidates[i + 1]), a = 7 * first, b = 7 * second;
    if (all[a] > all[b + 3] || all[b] > all[a + 3] || all[a + 1] > all[b + 4] || all[b + 1] > all[a + 4]) continue;
    if (is3d && (all[a + 2] > all[b + 5] || all[b + 2] > all[a + 5])) continue;
    ids[end++] = first;
    ids[end++] = second;
  }
  ids[end] = -1;
  foundCount = end + 1;
}

// Playing

/**
 * Carries out up to 128 operations.
 * @param {Float64Array} code @param {number} at @param {Record<string, Value>} setting
 * @returns {number} Where the next one is.
 */
function runBatch(code, at, setting) {
  for (let left = 128; left > 0 && at < code.length; left--) {
    const operation = code[at++] | 0, id = operation >= 3 && operation <= 8 ? code[at++] | 0 : 0;
    switch (operation) {
      case 0: structure = createStructure(setting); break;
      case 1: structure.clear(); break;
      case 2: structure.finish(); break;
      case 3: structure.insert(objects[id]); break;
      case 4: structure.remove(objects[id]); break;
      case 5: structure.move(objects[id]); break;
      case 6: testCandidates(structure.query(objects[id]), "query", boxes, 7 * id); break;
      case 7:
        objects[id] = makeObject(id, code[at++] | 0);
        if (7 * id >= boxes.length) boxes = copyInto(boxes, new Float64Array(14 * id));
        break;
      case 8:
        place(objects[id], code, at);
        for (let i = 0, all = boxes; i < 7; i++) all[7 * id + i] = code[at + i];
        at += 7;
        break;
      case 9:
        testCandidates(structure.query(placeArea(code, at)), "query", code, at);
        at += 7;
        break;
      case 10:
        placePoint(from, code, at + 7);
        testCandidates(structure.ray(from, placePoint(to, code, at + 10)), "ray", code, at);
        at += 13;
        break;
      case 11:
        placePoint(from, code, at + 7);
        testCandidates(structure.nearest(from, code[at + 10], code[at + 11]), "nearest", code, at);
        at += 12;
        break;
      case 12: area.layer = code[at++] | 0; break;
      case 13: testPairs(structure.pairs()); break;
    }
  }
  return at;
}

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Windows and some sandboxes count CPU time in ticks of 10 ms or more. */
const hasFineCpuClock = new Set(Array.from({ length: 200 }, cpuTime)).size > 10;

/** @param {Play} play @param {Record<string, Value>} setting @returns {boolean} Whether it kept its limit. */
function runPlay({ step, limit, wantsAnswers }, setting) {
  const cpuStart = cpuTime(), start = performance.now();
  // CPU time includes the compiler's threads, and elapsed time includes other programs.
  const spent = () => Math.min(performance.now() - start, hasFineCpuClock ? cpuTime() - cpuStart : Infinity);
  foundCount = 0;
  for (let at = 0; at < step.length; ) {
    at = runBatch(step, at, setting);
    if (performance.now() - start > limit && spent() > limit) return false;
  }
  write(`played ${spent()}\n`);
  if (!wantsAnswers) return true;
  write("found");
  for (let at = 0; at < foundCount; at += 65536)
    write(` ${found.subarray(at, Math.min(at + 65536, foundCount)).join(" ")}`);
  write("\n");
  return true;
}

/**
 * Two collections make the structure old, as it is in a long game, or the next frames would pay for copying
 * it. A full collection would also drop compiled code.
 */
function ageObjects() {
  const { gc } = /** @type {any} */ (globalThis);
  gc?.({ type: "minor" });
  gc?.({ type: "minor" });
}

/** @param {Lap} lap @returns {boolean} Whether it kept its limits. */
function runLap({ values, plays, repeatFrom, leastTime }) {
  const setting = Object.fromEntries([...declared, ...values]), repeated = plays.slice(repeatFrom);
  for (const [index, play] of plays.slice(0, repeatFrom).entries()) {
    if (!runPlay(play, setting)) return false;
    if (index === 0) ageObjects();
  }
  const start = performance.now();
  do {
    if (!repeated.every((play) => runPlay(play, setting))) return false;
  } while (performance.now() - start < leastTime);
  return true;
}

write("ready\n");
for (const lap of laps) {
  const isOver = !runLap(lap);
  const calls = optionalCalls.filter((name) => typeof structure?.[name] === "function");
  write(`${isOver ? "over\n" : ""}${["done", ...calls].join(" ")}\n`);
  structure = undefined;
}
process.exit(0);
