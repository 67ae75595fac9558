// An adapter for the npm package flatbush. Its index cannot change, so each frame makes a new one.
import Flatbush from "flatbush";

export const parameters = {
  node_size: { value: 16, sweep: [2, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 1024] },
};

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting) {
  /** @type {import("../types.js").GameObject[]} */
  const objects = [];
  /** @type {Flatbush | undefined} The library refuses to make an empty one. */
  let index;
  return {
    insert(object) { objects.push(object); },
    finish() {
      if (objects.length === 0) return;
      index = new Flatbush(objects.length, setting.node_size);
      for (const object of objects) index.add(object.minX, object.minY, object.maxX, object.maxY);
      index.finish();
    },
    query(area) { return index?.search(area.minX, area.minY, area.maxX, area.maxY) ?? []; },
    nearest(point, count, range) {
      // The library measures in the plane, so in 3D any object in range may be the nearest.
      return index?.neighbors(point.x, point.y, point.z === undefined ? count : Infinity, range) ?? [];
    },
    unwrap(position) { return objects[position]; },
  };
}
