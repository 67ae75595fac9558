// An adapter for the npm package @timohausmann/quadtree-ts.
import { Circle, Line, Quadtree, Rectangle } from "@timohausmann/quadtree-ts";

/** @typedef {import("../types.js").GameObject} GameObject */

export const parameters = {
  max_depth: { value: 4, sweep: [1, 2, 3, 4, 5, 6, 7, 8, 9] },
  cell_limit: { value: 10, sweep: [4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 1000000] },
  min_depth: { value: 0 },
  // "fast" is update(object, true), and "plain" is update(object), which also merges cells.
  update_form: { value: "fast" },
};

/** @param {GameObject} object Whether its `item` is of the class that its shape needs. */
const hasFittingItem = (object) => object.item instanceof (object.radius === undefined ? Rectangle : Circle);

/** Brings the object's Circle or Rectangle up to date. @param {GameObject} object */
function shapeOf(object) {
  const { id: data, x, y, minX, minY, width, height, radius } = object;
  if (!hasFittingItem(object)) {
    object.item = radius === undefined
      ? new Rectangle({ x: minX, y: minY, width, height, data })
      : new Circle({ x, y, r: radius, data });
  } else if (radius === undefined) {
    object.item.x = minX;
    object.item.y = minY;
    object.item.width = width;
    object.item.height = height;
  } else {
    object.item.x = x;
    object.item.y = y;
    object.item.r = radius;
  }
  return object.item;
}

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting, world) {
  if (setting.update_form !== "fast" && setting.update_form !== "plain")
    throw new Error(`update_form must be fast or plain, and not ${setting.update_form}`);
  const isFast = setting.update_form === "fast";
  const tree = new Quadtree({
    x: world.minX,
    y: world.minY,
    width: world.width,
    height: world.height,
    maxObjects: setting.cell_limit,
    maxLevels: setting.max_depth,
    minLevels: Math.min(setting.min_depth, setting.max_depth), // The library refuses a greater one.
  });
  /** @type {import("../types.js").Structure} */
  const structure = {
    insert(object) { tree.insert(shapeOf(object)); },
    query(area) { return tree.retrieve(area.item ?? shapeOf(area)); },
    ray(from, to) { return tree.retrieve(new Line({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })); },
    unwrap(shape) { return shape.data; },
    clear() { tree.clear(); },
  };
  if (typeof tree.update !== "function") return structure; // Early versions can only be rebuilt.
  structure.remove = (object) => tree.remove(object.item, isFast);
  structure.move = (object) => {
    if (!hasFittingItem(object)) tree.remove(object.item, isFast);
    tree.update(shapeOf(object), isFast);
  };
  return structure;
}
