// Records a game's colliders and queries for gridtune. Node.js writes the file; a browser downloads it.
//
//     import { Recorder, recordQuadtree } from "./gridtune_recorder.mjs";
//
//     // With quadtree-js or quadtree-ts, this is all. It records the settings, the objects and the queries.
//     const recorder = recordQuadtree(tree, { path: "recording.csv" });
//
//     // With anything else:
//     const recorder = new Recorder("recording.csv");
//     // In each frame. Positions are centres. An id is text, a number, or the object itself.
//     recorder.circle(bullet.id, bullet.x, bullet.y, bullet.radius, "bullets");
//     recorder.box("boss", boss.x, boss.y, boss.width, boss.height);
//     // Those are stored, and query with their own shapes. This one is only stored:
//     recorder.passiveBox(wall, wall.x, wall.y, wall.width, wall.height, "walls");
//     // Any other search, with an optional layer and owner:
//     recorder.queryRay(boss.x, boss.y, hero.x, hero.y, "sight", "boss");
//     recorder.endFrame();
//
// It stops after 1,800 frames or 200 MB, or at recorder.close(), and says so on the console. A failure
// to write stops it too, and close() then resolves to false.

/** @typedef {string | number | object} Id */
/** @typedef {{ write(bytes: Uint8Array<ArrayBuffer>): void, finish(firstLine?: string): void }} Output */
/**
 * @typedef {object} Files
 * @property {(path: string, encoding: "utf8") => string} readFileSync
 * @property {(path: string, data: string | Uint8Array, options?: object) => void} writeFileSync
 */

const unlimited = 1e30; // Games write no range as Infinity, or as the largest number.

export class Recorder {
  #path;
  #maxFrames;
  #bytesLeft;
  #describe;
  #firstLine = ""; // As it was written.
  #frame = 0;
  #rows = ""; // Of the frame in progress.
  /** @type {WeakMap<object, string>} Of the objects that were given as ids. */
  #names = new WeakMap();
  #nameCount = 0;
  #recording = true;
  #failed = false;
  /** @type {Output | undefined} */
  #output;
  /** @type {Promise<void> | undefined} The writes that wait for an import, before Node.js 20.16. */
  #backlog;

  /**
   * @param {string} [path]
   * @param {{ maxFrames?: number, maxBytes?: number, describe?: () => string }} [options] `describe` is for
   *   recordQuadtree. It gives the options of the first line, and makes positions corners.
   */
  constructor(path = "recording.csv", { maxFrames = 1800, maxBytes = 200e6, describe } = {}) {
    this.#path = path;
    this.#maxFrames = maxFrames;
    this.#bytesLeft = maxBytes;
    this.#describe = describe;
    this.#open();
    if (!describe) this.#write(headerOf("x,y"));
  }

  get recording() {
    return this.#recording;
  }

  // Objects that are stored, and query with their own shapes.

  /** @param {Id} id @param {number} x @param {number} y @param {number} radius */
  circle(id, x, y, radius, layer = "") {
    this.#add(id, layer, `self,${x},${y},${radius},,,,,`);
  }

  /** @param {Id} id @param {number} x @param {number} y @param {number} width @param {number} height */
  box(id, x, y, width, height, layer = "") {
    this.#add(id, layer, `self,${x},${y},,${width},${height},,,`);
  }

  // Objects that are stored, and never query.

  /** @param {Id} id @param {number} x @param {number} y @param {number} radius */
  passiveCircle(id, x, y, radius, layer = "") {
    this.#add(id, layer, `,${x},${y},${radius},,,,,`);
  }

  /** @param {Id} id @param {number} x @param {number} y @param {number} width @param {number} height */
  passiveBox(id, x, y, width, height, layer = "") {
    this.#add(id, layer, `,${x},${y},,${width},${height},,,`);
  }

  // Queries. Each finds the layers that collide with its own, and never the object whose id is `owner`.

  /** @param {number} x @param {number} y @param {Id} [owner] */
  queryPoint(x, y, layer = "", owner) {
    this.#add(owner ?? "", layer, `overlap,${x},${y},,,,,,`);
  }

  /** @param {number} x @param {number} y @param {number} radius @param {Id} [owner] */
  queryCircle(x, y, radius, layer = "", owner) {
    this.#add(owner ?? "", layer, `overlap,${x},${y},${radius},,,,,`);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {Id} [owner] */
  queryBox(x, y, width, height, layer = "", owner) {
    this.#add(owner ?? "", layer, `overlap,${x},${y},,${width},${height},,,`);
  }

  /** @param {number} x @param {number} y @param {number} toX @param {number} toY @param {Id} [owner] */
  queryRay(x, y, toX, toY, layer = "", owner) {
    this.#add(owner ?? "", layer, `ray,${x},${y},,,,${toX},${toY},`);
  }

  /** @param {number} x @param {number} y @param {number} toX @param {number} toY @param {Id} [owner] */
  queryFirstHit(x, y, toX, toY, layer = "", owner) {
    this.#add(owner ?? "", layer, `first,${x},${y},,,,${toX},${toY},`);
  }

  /** @param {number} x @param {number} y @param {Id} [owner] */
  queryNearest(x, y, count = 1, range = Infinity, layer = "", owner) {
    this.#add(owner ?? "", layer, `nearest,${x},${y},${range >= unlimited ? "" : range},,,,,${count}`);
  }

  /** A frame is written whole or not at all. An empty one does not count. */
  endFrame() {
    if (!this.#rows) return;
    if (this.#describe && !this.#firstLine) {
      this.#firstLine = `# ${this.#describe()}\n`;
      this.#write(this.#firstLine);
      // Rectangles that are written by their corners read back exactly, on the same side of each midline.
      this.#write(headerOf("left,top"));
    }
    this.#write(this.#rows);
    this.#rows = "";
    if (this.#recording && ++this.#frame >= this.#maxFrames) this.#stop(", at maxFrames");
  }

  /** Ends the frame and the recording. Resolves to false if anything could not be written. */
  async close() {
    this.endFrame();
    this.#stop();
    await this.#backlog;
    return !this.#failed;
  }

  #open() {
    if (globalThis.document) {
      this.#output = openDownload(this.#path);
      return;
    }
    const name = "node:fs"; // In a variable, so that a bundler for browsers leaves it alone.
    /** @type {Files} */
    let files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);
    if (!files) {
      this.#backlog = import(/* webpackIgnore: true */ /* @vite-ignore */ name).then(
        (module) => void (files = module),
        (error) => this.#fail(error),
      );
    }
    this.#queue(() => (this.#output = openFile(files, this.#path)));
  }

  /** @param {Id} id @param {string} layer @param {string} cells */
  #add(id, layer, cells) {
    if (!this.#recording) return;
    this.#rows += `${this.#frame},${field(this.#nameOf(id))},${field(layer)},${cells}\n`;
    if (this.#rows.length > this.#bytesLeft) this.#stop(", at maxBytes");
  }

  /** An object is numbered, since most print alike. @param {Id} id */
  #nameOf(id) {
    if (typeof id !== "object" || id === null) return id;
    const name = this.#names.get(id) ?? `object#${++this.#nameCount}`;
    this.#names.set(id, name);
    return name;
  }

  /** @param {string} text */
  #write(text) {
    const bytes = new TextEncoder().encode(text);
    this.#bytesLeft -= bytes.length;
    if (this.#bytesLeft < 0) this.#stop(", at maxBytes");
    else this.#queue(() => this.#output?.write(bytes));
  }

  #stop(reason = "") {
    if (!this.#recording) return;
    this.#recording = false;
    this.#rows = "";
    // A game may show only later how it keeps its tree.
    const firstLine = this.#firstLine && `# ${this.#describe?.()}\n`;
    this.#queue(() => {
      this.#output?.finish(firstLine === this.#firstLine ? undefined : firstLine);
      console.warn(`gridtune: ${this.#path} ends after frame ${this.#frame}${reason}`);
    });
  }

  /** @param {() => void} step */
  #queue(step) {
    const attempt = () => {
      try {
        if (!this.#failed) step();
      } catch (error) {
        this.#fail(error);
      }
    };
    if (this.#backlog) this.#backlog = this.#backlog.then(attempt);
    else attempt();
  }

  /** @param {any} error */
  #fail(error) {
    console.error(`gridtune: cannot write ${this.#path}: ${error.message}`);
    this.#failed = true;
    this.#stop();
  }
}

/** @param {string} position The names of its two columns. */
function headerOf(position) {
  return `frame,id,layer,query,${position},radius,w,h,to_x,to_y,k\n`;
}

/**
 * In quotes, and with the apostrophe that keeps a spreadsheet from running it. gridtune removes both.
 * @param {string | number} value
 */
function field(value) {
  const text = String(value);
  const isFormula = /^'*([=+@\t]|-.*[^\d.,eE+ \t\n-])/s.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {Files} files @param {string} path @returns {Output} */
function openFile(files, path) {
  files.writeFileSync(path, "");
  return {
    write: (bytes) => files.writeFileSync(path, bytes, { flag: "a" }),
    finish(firstLine) {
      if (!firstLine) return;
      const text = files.readFileSync(path, "utf8");
      files.writeFileSync(path, firstLine + text.slice(text.indexOf("\n") + 1));
    },
  };
}

/** @param {string} name @returns {Output} */
function openDownload(name) {
  /** @type {BlobPart[]} */
  const parts = [];
  return {
    write: (bytes) => parts.push(bytes),
    finish(firstLine) {
      if (firstLine) parts[0] = firstLine;
      const href = URL.createObjectURL(new Blob(parts.splice(0), { type: "text/csv" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}

/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */
/** @typedef {{ x: number, y: number, r: number }} Circle */
/** @typedef {{ x1: number, y1: number, x2: number, y2: number }} Line */
/** @typedef {{ form: "Circle" | "Box" | "Ray", numbers: number[] }} Place A circle or a box by its corner. */
/**
 * A call on the tree. update() is a remove and an insert. At a pause, the game returned to the event loop.
 * @typedef {object} Call
 * @property {"insert" | "remove" | "retrieve" | "pause"} name
 * @property {number} id Negative for an object that has never been stored.
 * @property {string} [layer]
 * @property {Place} [place]
 */

/**
 * Records what a quadtree-js or quadtree-ts tree holds, and every retrieve. It finds the frames by itself.
 *
 * @param {any} tree
 * @param {object} [options]
 * @param {string} [options.path]
 * @param {number} [options.maxFrames]
 * @param {number} [options.maxBytes]
 * @param {boolean | string[]} [options.queries] Makes query layers of what is retrieved but not stored: the
 *   layer "queries" of all of it, or else those of layerOf that are listed.
 * @param {(object: any) => string} [options.layerOf]
 * @param {(object: any) => Rectangle | Circle | Line} [options.shapeOf] For a qtIndex of your own.
 * @returns {{ close(): Promise<boolean> }}
 */
export function recordQuadtree(tree, options = {}) {
  const { queries = false, layerOf = () => "" } = options;
  const plainShapeOf = isQuadtreeTs(tree) ? (/** @type {any} */ object) => object : shapeInBox;
  const shapeOf = options.shapeOf ?? plainShapeOf;
  const log = new CallLog(tree, queries === true ? ["queries"] : queries || [], options);
  /** @type {WeakMap<object, number>} Of the objects that have been stored. */
  const ids = new WeakMap();
  /** @type {WeakMap<object, number>} Negative, so that the ids in the file have no gaps. */
  const queryIds = new WeakMap();
  let idCount = 0;
  let queryIdCount = 0;
  let failed = false;

  /** @type {Record<string, (object: object, fast?: unknown) => void>} */
  const watchers = {
    insert(object) {
      if (!ids.has(object)) ids.set(object, idCount++);
      const id = /** @type {number} */ (ids.get(object));
      log.insert(id, layerOf(object) ?? "", placeOf(shapeOf(object)), queryIds.get(object));
      queryIds.delete(object);
    },
    remove: (object, fast) => log.remove(ids.get(object), Boolean(fast)),
    retrieve(object) {
      const id = ids.get(object) ?? queryIds.get(object) ?? --queryIdCount;
      if (id < 0) queryIds.set(object, id);
      // The game's functions may be written for its stored objects alone.
      const layer = queries === true ? "queries" : (attempt(() => layerOf(object)) ?? "");
      const place = attempt(() => placeOf(shapeOf(object))) ?? attempt(() => placeOf(plainShapeOf(object)));
      log.retrieve(id, layer, place);
    },
    clear: () => log.clear(),
  };

  /** @param {string} name @param {any[]} args */
  function watch(name, [object, fast]) {
    try {
      if (log.recording) watchers[name](object, fast);
    } catch (error) {
      console.error("gridtune: the recording stops.", error);
      failed = true;
      log.close();
    }
  }

  for (const object of new Set(objectsIn(tree))) watch("insert", [object]);
  log.start();
  // Only the root is watched. A split re-inserts into the nodes below, and update() calls remove and insert.
  for (const name of Object.keys(watchers).filter((name) => name in tree)) {
    const method = tree[name];
    /** @param {unknown[]} args */
    const value = (...args) => {
      watch(name, args);
      return method.apply(tree, args);
    };
    Object.defineProperty(tree, name, { value, configurable: true, writable: true });
  }
  return { close: async () => (await log.close()) && !failed };
}

/** Holds a tree's calls until it is clear where their frames end, and then writes those. */
class CallLog {
  #tree;
  #queryLayers;
  #recorder;
  /** @type {Call[]} Those not yet written. */
  #calls = [];
  /** @type {Map<number, Call>} The insert of each object that the tree held before those calls. */
  #held = new Map();
  /** @type {Set<number>} What it holds after them. */
  #stored = new Set();
  /** @type {Map<number, number>} The ids of objects that have retrieved before their first insert. */
  #renamed = new Map();
  /** @type {"rebuild" | "update" | undefined} Of the latest frame, unless a clear() has ended its updates. */
  #upkeep;
  #counts = { rebuild: 0, update: 0, fast: 0, plain: 0, stillUpdates: 0, shapeless: 0 };
  #pauses = 0;
  #awaitsPause = false;
  #atExit = () => void this.close();

  /**
   * @param {any} tree @param {string[]} queryLayers
   * @param {{ path?: string, maxFrames?: number, maxBytes?: number }} options
   */
  constructor(tree, queryLayers, { path, maxFrames, maxBytes }) {
    this.#tree = tree;
    this.#queryLayers = queryLayers;
    this.#recorder = new Recorder(path, { maxFrames, maxBytes, describe: () => this.#describe() });
    /** @type {any} */ (globalThis).process?.once?.("exit", this.#atExit);
  }

  get recording() {
    return this.#recorder.recording;
  }

  /** The inserts so far were made before the recording began, and belong to no frame. */
  start() {
    this.#apply(this.#calls.splice(0));
  }

  /** @param {number} id @param {string} layer @param {Place} place @param {number} [queryId] */
  insert(id, layer, place, queryId) {
    if (queryId) this.#renamed.set(queryId, id);
    this.#stored.add(id);
    this.#push({ name: "insert", id, layer, place });
  }

  /** @param {number | undefined} id @param {boolean} fast */
  remove(id, fast) {
    if (id === undefined || !this.#stored.delete(id)) return;
    this.#counts[fast ? "fast" : "plain"]++;
    this.#push({ name: "remove", id });
  }

  /** @param {number} id @param {string} layer @param {Place} [place] */
  retrieve(id, layer, place) {
    this.#push({ name: "retrieve", id, layer, place });
  }

  clear() {
    // One clear() among many updates, as between two levels, is no rebuild.
    this.#settle(this.#upkeep === "update" || isUpdatedInTurns(this.#calls) ? "update" : "rebuild");
    if (this.#upkeep === "update") this.#upkeep = undefined;
    this.#held.clear();
    this.#stored.clear();
  }

  close() {
    if (this.recording) {
      this.#settle(this.#upkeep === "rebuild" && !isUpdatedInTurns(this.#calls) ? "rebuild" : "update");
      if (this.#counts.rebuild + this.#counts.update === 0) this.#writeFrame([]);
    }
    this.#finish();
    return this.#recorder.close();
  }

  /** @param {Call} call */
  #push(call) {
    this.#calls.push(call);
    // Over 20 calls for each object are more than one frame's.
    if (this.#calls.length > 100_000 + 20 * this.#stored.size) this.#settle("update", true);
    if (this.#awaitsPause || !isQuadtreeTs(this.#tree)) return;
    this.#awaitsPause = true;
    setTimeout(() => {
      this.#awaitsPause = false;
      if (this.#calls.length === 0) return;
      this.#calls.push({ name: "pause", id: Infinity });
      if (++this.#pauses >= 60) this.#settle("update", true);
    });
  }

  /** Writes the calls as frames. @param {"rebuild" | "update"} upkeep */
  #settle(upkeep, mayContinue = false) {
    const calls = this.#calls;
    for (const call of calls) call.id = this.#renamed.get(call.id) ?? call.id;
    this.#renamed.clear();
    this.#pauses = 0;
    // gridtune takes each frame of quadtree-js for a rebuild, so only clear() should end one.
    const isOneFrame = upkeep === "rebuild" || !isQuadtreeTs(this.#tree);
    const frames = isOneFrame ? [calls] : framesOf(calls);
    this.#calls = mayContinue && frames.length > 1 ? (frames.pop() ?? []) : [];
    for (const frame of frames.filter((frame) => frame.some(({ name }) => name !== "pause"))) {
      this.#upkeep = isOneFrame ? "rebuild" : "update";
      this.#counts[this.#upkeep]++;
      const end = isOneFrame ? frame.length : endOfRetrieves(frame);
      if (this.recording) this.#writeFrame(frame.slice(0, end));
      this.#apply(frame.slice(end));
    }
    if (!this.recording) this.#finish();
  }

  /** @param {Call[]} calls */
  #writeFrame(calls) {
    const retrieves = calls.filter((call) => call.name === "retrieve");
    const firstRetrieve = retrieves.length > 0 ? calls.indexOf(retrieves[0]) : calls.length;
    this.#apply(calls.slice(0, firstRetrieve));
    // An object that is removed after a retrieve is still in this frame.
    const objects = new Map(this.#held);
    for (const call of calls.slice(firstRetrieve)) if (call.name === "insert") objects.set(call.id, call);
    this.#apply(calls.slice(firstRetrieve));
    if (objects.size === 0) return;

    const recorder = /** @type {any} */ (this.#recorder);
    const active = new Set();
    let queryCount = 0;
    const others = retrieves.filter(({ id }) => !objects.has(id) || active.has(id) || !active.add(id));
    for (const { id, layer = "", place } of others) {
      const owner = objects.get(id);
      if (!place) this.#counts.shapeless++;
      else if (!owner && this.#queryLayers.includes(layer) && place.form !== "Ray")
        recorder[place.form.toLowerCase()](`query ${queryCount++}`, ...place.numbers, layer);
      else recorder[`query${place.form}`](...place.numbers, owner?.layer ?? layer, owner?.id);
    }
    for (const { id, layer, place } of objects.values()) {
      const { form, numbers } = storedPlace(/** @type {Place} */ (place));
      recorder[active.has(id) ? form.toLowerCase() : `passive${form}`](id, ...numbers, layer);
    }
    recorder.endFrame();
  }

  /** @param {Call[]} calls */
  #apply(calls) {
    /** @type {Call | undefined} */
    let removed;
    for (const call of calls) {
      if (call.name === "remove") {
        removed = this.#held.get(call.id);
        this.#held.delete(call.id);
      } else if (call.name === "insert") {
        const isStill = removed?.id === call.id && `${removed.place?.numbers}` === `${call.place?.numbers}`;
        if (isStill) this.#counts.stillUpdates++;
        this.#held.set(call.id, call);
      }
    }
  }

  /** Says once what the recording cannot show. */
  #finish() {
    /** @type {any} */ (globalThis).process?.off?.("exit", this.#atExit);
    const { fast, plain, stillUpdates, shapeless } = this.#counts;
    if (stillUpdates > (fast + plain) / 4) {
      console.warn(
        `gridtune: ${stillUpdates} updates were of objects that had not moved, and the tuner does not ` +
          "count those. Skip them in the game: each one walks the whole tree.",
      );
    }
    if (shapeless > 0)
      console.warn(`gridtune: queries of unknown shape are left out (${shapeless}); they need a shapeOf`);
    Object.assign(this.#counts, { stillUpdates: 0, shapeless: 0 });
    this.#calls = [];
    this.#held.clear();
    this.#stored.clear();
  }

  /** The command-line options that describe the tree, and how the game mostly keeps it. */
  #describe() {
    const tree = this.#tree;
    const { x = 0, y = 0, width, height } = tree.bounds;
    const { rebuild, update, fast, plain } = this.#counts;
    return [
      `--target ${isQuadtreeTs(tree) ? "quadtree-ts" : "quadtree-js"}`,
      `--world ${[x, y, x + width, y + height].join()}`,
      `--depth ${tree.maxLevels ?? tree.max_levels}`,
      `--limit ${tree.maxObjects ?? tree.max_objects}`,
      ...(tree.minLevels > 0 ? [`--set min_depth=${tree.minLevels}`] : []),
      ...(update > rebuild ? ["--set upkeep=update"] : []),
      ...(update > rebuild && plain > fast ? ["--set update_form=plain"] : []),
      ...this.#queryLayers.map((layer) => `--query-layer ${/^\w+$/.test(layer) ? layer : `"${layer}"`}`),
    ].join(" ");
  }
}

/**
 * Divides calls with no clear() among them into frames, by the best sign that they show.
 * @param {Call[]} calls
 */
function framesOf(calls) {
  const ticks = cut(calls, startsAfterRetrieve(calls, "pause"));
  // A tick may have several steps of physics.
  if (ticks.length > 2) return ticks.flatMap((tick) => cut(tick, roundStarts(tick, isRemove)));

  const byMoves = roundStarts(calls, isRemove);
  const byObjects = roundStarts(calls, ({ name, id }) => name === "retrieve" && id >= 0);
  // Objects may retrieve twice between their moves. If they do so more often, the moves are rare.
  if (byMoves.length > 0 && byObjects.length <= 2 * (byMoves.length + 1)) return cut(calls, byMoves);
  if (byObjects.length > 0) return cut(calls, byObjects);
  const byQueries = roundStarts(calls, ({ name }) => name === "retrieve");
  if (byQueries.length > 0) return cut(calls, byQueries);
  return cut(calls, startsAfterRetrieve(calls, "remove")).flatMap((part) => cut(part, batchStarts(part)));
}

/** @param {Call} call */
function isRemove(call) {
  return call.name === "remove";
}

/** @param {Call[]} calls */
function isUpdatedInTurns(calls) {
  return roundStarts(calls, isRemove).length > 1;
}

/**
 * Where each round starts, if the objects of the chosen calls mostly take turns in one order, as a game's
 * loop makes them. An object starts a round by coming back with the same successor. One that is moved
 * out of turn, as after a hit, does not.
 * @param {Call[]} calls @param {(call: Call) => boolean} isChosen
 */
function roundStarts(calls, isChosen) {
  const isEcho = (/** @type {Call} */ call, /** @type {Call | undefined} */ before) =>
    before?.id === call.id && (before.name === "retrieve") === (call.name === "retrieve");
  const chosen = [...calls.keys()].filter((at) => isChosen(calls[at]) && !isEcho(calls[at], calls[at - 1]));
  const counts = new Map();
  for (const at of chosen) counts.set(calls[at].id, (counts.get(calls[at].id) ?? 0) + 1);
  const turns = chosen.filter((at) => counts.get(calls[at].id) > 1);

  /** @type {Map<number, { at: number, successor: number }>} */
  const latest = new Map();
  /** @type {number[]} */
  const starts = [];
  let regular = 0;
  let roundAt = 0;
  for (const [turn, at] of turns.entries()) {
    const { id } = calls[at];
    const successor = calls[turns[turn + 1]]?.id ?? id;
    const before = latest.get(id);
    latest.set(id, { at, successor });
    if (before?.successor !== successor) continue;
    regular++;
    if (before.at < roundAt) continue;
    const lead = sharedLead(calls, starts.at(-1) ?? 0, before.at, at);
    // Before the first round there may be a frame in which these objects rested.
    const first = before.at - lead;
    if (roundAt === 0 && 2 * retrievesIn(calls, 0, first) > retrievesIn(calls, first, at)) starts.push(first);
    starts.push(at - lead);
    roundAt = at;
  }
  return 3 * regular > turns.length ? starts : [];
}

/**
 * How many of the calls before `second` repeat those before `first`, back to `start`. They open its round.
 * @param {Call[]} calls @param {number} start @param {number} first @param {number} second
 */
function sharedLead(calls, start, first, second) {
  let lead = 0;
  for (; first - lead > start && second - lead > first + 1; lead++) {
    const [a, b] = [calls[first - lead - 1], calls[second - lead - 1]];
    const areQueries = calls[first].name === "remove" && a.id < 0 && b.id < 0;
    if (a.name !== b.name || (a.id !== b.id && !areQueries)) break;
  }
  return lead;
}

/** @param {Call[]} calls @param {number} from @param {number} to */
function retrievesIn(calls, from, to) {
  return calls.slice(from, to).filter(({ name }) => name === "retrieve").length;
}

/** The first call of this name after each run of retrieves. @param {Call[]} calls @param {string} name */
function startsAfterRetrieve(calls, name) {
  const starts = [];
  let hasRetrieved = false;
  for (const [at, call] of calls.entries()) {
    if (call.name === name && hasRetrieved) starts.push(at);
    hasRetrieved = call.name === "retrieve" || (hasRetrieved && call.name !== name);
  }
  return starts;
}

/** Where nothing shows a frame, one has 256 queries beside its objects' own. @param {Call[]} calls */
function batchStarts(calls) {
  const seen = new Set();
  const isQuery = (/** @type {Call} */ { name, id }) =>
    name === "retrieve" && (id < 0 || seen.has(id) || !seen.add(id));
  return [...calls.keys()].filter((at) => isQuery(calls[at])).filter((_, n) => n > 0 && n % 256 === 0);
}

/** The changes from here on are seen only by the next frame's queries. @param {Call[]} calls */
function endOfRetrieves(calls) {
  const last = calls.map(({ name }) => name).lastIndexOf("retrieve");
  if (last < 0) return calls.length;
  return calls[last + 1]?.name === "insert" && calls[last + 1].id === calls[last].id ? last + 2 : last + 1;
}

/** @param {Call[]} calls @param {number[]} starts */
function cut(calls, starts) {
  return [0, ...starts].map((start, index) => calls.slice(start, starts[index]));
}

/** Undefined if it throws. @template T @param {() => T} step */
function attempt(step) {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** @param {any} tree */
function isQuadtreeTs(tree) {
  return "maxLevels" in tree;
}

/** @param {any} node @returns {object[]} */
function objectsIn(node) {
  return node.objects.concat(node.nodes.flatMap(objectsIn));
}

/**
 * quadtree-js knows only boxes, by their corner, so a circle lies in the middle of its box.
 * @param {any} object
 */
function shapeInBox(object) {
  const { x, y, width = 0, height = 0, r } = object;
  return typeof r === "number" ? { x: x + width / 2, y: y + height / 2, r } : object;
}

/**
 * A circle may also have the size of its sprite, and a line the width of its stroke.
 * @param {any} shape @returns {Place}
 */
function placeOf({ x, y, r, width, height, x1, y1, x2, y2 }) {
  if (x !== undefined && typeof r === "number") return { form: "Circle", numbers: [x - r, y - r, r] };
  if (x !== undefined && width !== undefined && height !== undefined)
    return { form: "Box", numbers: [x, y, width, height] };
  if (x1 !== undefined) return { form: "Ray", numbers: [x1, y1, x2, y2] };
  throw new TypeError("an object is no rectangle, circle or line: give recordQuadtree a shapeOf");
}

/** A recording stores a line as its bounding box. @param {Place} place @returns {Place} */
function storedPlace(place) {
  const [x1, y1, x2, y2] = place.numbers;
  return place.form === "Ray" ? { form: "Box", numbers: [x1, y1, x2 - x1, y2 - y1] } : place;
}
