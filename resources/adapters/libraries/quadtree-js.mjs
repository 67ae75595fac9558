// An adapter for the npm package @timohausmann/quadtree-js. It cannot remove, so each frame rebuilds it.
import Quadtree from "@timohausmann/quadtree-js";

/** @typedef {import("../types.js").GameObject} GameObject */

// The library reads a depth of 0 as its default, so it takes a huge limit to make it never split.
export const parameters = {
  max_depth: { value: 4, sweep: [1, 2, 3, 4, 5, 6, 7, 8, 9] },
  cell_limit: { value: 10, sweep: [4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 1000000] },
};

/** The library's x and y are a corner. With the id, a rectangle needs no `unwrap`. @param {GameObject} object */
function rectangleOf(object) {
  const rectangle = (object.item ??= { x: 0, y: 0, width: 0, height: 0, id: object.id });
  rectangle.x = object.minX;
  rectangle.y = object.minY;
  rectangle.width = object.width;
  rectangle.height = object.height;
  return rectangle;
}

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting, world) {
  const bounds = { x: world.minX, y: world.minY, width: world.width, height: world.height };
  const tree = new Quadtree(bounds, setting.cell_limit, setting.max_depth);
  return {
    insert(object) { tree.insert(rectangleOf(object)); },
    query(area) { return tree.retrieve(area.item ?? rectangleOf(area)); },
    clear() { tree.clear(); },
  };
}
