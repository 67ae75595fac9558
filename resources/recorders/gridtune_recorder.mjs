// Records a game's colliders for gridtune. A browser downloads the file at the end; Node.js writes it.
//
//     import { Recorder, recordQuadtree } from "./gridtune_recorder.mjs";
//
//     // With quadtree-js or quadtree-ts, this is all. The file's first line has the tree's settings.
//     // layerOf is optional. If some objects only call retrieve, name their layers: queries: ["bullets"].
//     const recorder = recordQuadtree(tree, { layerOf: (object) => object.kind });
//
//     // With anything else:
//     const recorder = new Recorder("recording.csv");
//     // In each frame. Positions are centres. An id is text, a number, or the object itself.
//     recorder.circle(bullet.id, bullet.x, bullet.y, bullet.radius, "bullets");
//     recorder.box("boss", boss.x, boss.y, boss.width, boss.height);
//     recorder.endFrame();
//
// It stops after 1,800 frames or 200 MB, or at recorder.close(), and says so on the console. A failure
// to write stops it too, and close() then resolves to false.

/** @typedef {string | number | object} Id */
/** @typedef {{ write(bytes: Uint8Array<ArrayBuffer>): void, finish(): void }} Output */
/** @typedef {{ writeFileSync(path: string, data: string | Uint8Array, options?: object): void }} Files */

export class Recorder {
  #path;
  #maxFrames;
  #bytesLeft;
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
   * @param {{ maxFrames?: number, maxBytes?: number, header?: string }} [options]
   */
  constructor(path = "recording.csv", options = {}) {
    const { maxFrames = 1800, maxBytes = 200e6, header = "frame,id,layer,x,y,radius,w,h" } = options;
    this.#path = path;
    this.#maxFrames = maxFrames;
    this.#bytesLeft = maxBytes;
    this.#open();
    this.#write(header + "\n");
  }

  get recording() {
    return this.#recording;
  }

  /** @param {Id} id @param {number} x @param {number} y @param {number} radius */
  circle(id, x, y, radius, layer = "") {
    this.#add(id, layer, [x, y, radius, "", ""]);
  }

  /**
   * @param {Id} id @param {number} x @param {number} y
   * @param {number} width @param {number} height
   */
  box(id, x, y, width, height, layer = "") {
    this.#add(id, layer, [x, y, "", width, height]);
  }

  /** A frame is written whole or not at all. An empty one does not count. */
  endFrame() {
    if (!this.#rows) return;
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

  /** @param {Id} id @param {string} layer @param {(number | "")[]} values */
  #add(id, layer, values) {
    if (!this.#recording) return;
    this.#rows += `${this.#frame},${field(this.#nameOf(id))},${field(layer)},${values.map(String).join()}\n`;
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
    this.#queue(() => {
      this.#output?.finish();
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
  return { write: (bytes) => files.writeFileSync(path, bytes, { flag: "a" }), finish() {} };
}

/** @param {string} name @returns {Output} */
function openDownload(name) {
  /** @type {BlobPart[]} */
  const parts = [];
  return {
    write: (bytes) => parts.push(bytes),
    finish() {
      const href = URL.createObjectURL(new Blob(parts.splice(0), { type: "text/csv" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}

/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */
/** @typedef {{ x: number, y: number, r: number }} Circle */
/** @typedef {{ x1: number, y1: number, x2: number, y2: number }} Line */

/**
 * Records what a quadtree-js or quadtree-ts tree holds. A frame ends at clear(), or else at the first
 * update() or remove() of an object that was put in during this frame and before a retrieve().
 *
 * @param {any} tree
 * @param {object} [options]
 * @param {string} [options.path]
 * @param {number} [options.maxFrames]
 * @param {number} [options.maxBytes]
 * @param {boolean | string[]} [options.queries] Also record what only asks the tree: all of it as the
 *   query layer "queries", or else what layerOf puts in these layers.
 * @param {(object: any) => string} [options.layerOf]
 * @param {(object: any) => Rectangle | Circle | Line} [options.shapeOf] For a qtIndex of your own.
 * @returns {{ close(): Promise<boolean> }}
 */
export function recordQuadtree(tree, options = {}) {
  const { path, queries = false, layerOf = () => "" } = options;
  const shapeOf = options.shapeOf ?? (isQuadtreeTs(tree) ? (object) => object : shapeInBox);
  const queryLayers = queries === true ? ["queries"] : queries || [];
  // This header makes positions corners. Rectangles then read back exactly, on the same side of each midline.
  const header = `# ${optionsOf(tree, queryLayers)}\nframe,id,layer,left,top,radius,w,h`;
  const recorder = new Recorder(path, { ...options, header });
  /** @type {Map<object, { id: number, layer: string, place: number[], asks: number, gone?: true }>} */
  const held = new Map();
  /** @type {WeakMap<object, number>} */
  const ids = new WeakMap();
  let nextId = 0;
  let asks = 0; // Calls of retrieve. Each entry of `held` has the count at its insert.
  let asksBeforeFrame = 0;
  let asksAtInsert = Infinity; // The latest insert of this frame, if there is one.
  let failed = false;

  /** @param {string | number} id @param {string} layer @param {number[]} place */
  function add(id, layer, [left, top, ...size]) {
    if (size.length === 1) recorder.circle(id, left, top, size[0], layer);
    else recorder.box(id, left, top, size[0], size[1], layer);
  }

  function endFrame() {
    for (const [object, { id, layer, place, gone }] of held) {
      add(id, layer, place);
      if (gone) held.delete(object);
    }
    recorder.endFrame();
    asksBeforeFrame = asks;
    asksAtInsert = Infinity;
  }

  /** @type {Record<string, (object: object) => void>} */
  const watchers = {
    insert(object) {
      const id = ids.get(object) ?? nextId++;
      ids.set(object, id);
      held.set(object, { id, layer: layerOf(object) ?? "", place: placeOf(shapeOf(object)), asks });
      asksAtInsert = asks;
    },
    retrieve(object) {
      const id = `query ${asks++ - asksBeforeFrame}`;
      if (!queries || held.has(object)) return;
      const layer = queries === true ? "queries" : layerOf(object);
      if (queryLayers.includes(layer)) add(id, layer, placeOf(shapeOf(object)));
    },
    remove(object) {
      const entry = held.get(object);
      if (!entry) return;
      if (entry.asks >= asksBeforeFrame && entry.asks < asks) endFrame();
      // An object at rest cannot end a frame. It stays in the one whose questions it has answered.
      if (asksAtInsert < asks) entry.gone = true;
      else held.delete(object);
    },
    clear() {
      if (asksAtInsert <= asks) endFrame();
      held.clear();
    },
  };

  /** @param {string} name @param {object} object */
  function watch(name, object) {
    try {
      if (recorder.recording) watchers[name](object);
      else held.clear();
    } catch (error) {
      console.error("gridtune: the recording stops.", error);
      failed = true;
      recorder.close();
    }
  }

  for (const object of objectsIn(tree)) watch("insert", object);
  // Only the root is watched. A split re-inserts into the nodes below, and update() calls remove and insert.
  for (const name of Object.keys(watchers).filter((name) => name in tree)) {
    const method = tree[name];
    /** @param {object[]} args */
    const value = (...args) => {
      watch(name, args[0]);
      return method.apply(tree, args);
    };
    Object.defineProperty(tree, name, { value, configurable: true, writable: true });
  }
  return {
    async close() {
      endFrame();
      return (await recorder.close()) && !failed;
    },
  };
}

/** @param {any} tree */
function isQuadtreeTs(tree) {
  return "maxLevels" in tree;
}

/** The command-line options that describe the tree. @param {any} tree @param {string[]} queryLayers */
function optionsOf(tree, queryLayers) {
  const { x = 0, y = 0, width, height } = tree.bounds;
  return [
    `--target ${isQuadtreeTs(tree) ? "quadtree-ts" : "quadtree-js"}`,
    `--world ${[x, y, x + width, y + height].join()}`,
    `--depth ${tree.maxLevels ?? tree.max_levels}`,
    `--limit ${tree.maxObjects ?? tree.max_objects}`,
    ...queryLayers.map((layer) => `--query-layer ${/^\w+$/.test(layer) ? layer : `"${layer}"`}`),
  ].join(" ");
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
 * Left, top, and the radius or the size. A line is its bounding box. A circle may also have the size of
 * its sprite, and a line the width of its stroke.
 * @param {any} shape
 */
function placeOf({ x, y, r, width, height, x1, y1, x2, y2 }) {
  if (typeof r === "number") return [x - r, y - r, r];
  if (x !== undefined && width !== undefined && height !== undefined) return [x, y, width, height];
  if (x1 !== undefined) return [x1, y1, x2 - x1, y2 - y1];
  throw new TypeError("an object is no rectangle, circle or line: give recordQuadtree a shapeOf");
}
