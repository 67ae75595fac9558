// An adapter for flatbush in a world where nothing moves. The built-in one makes a new index in each frame,
// which no game would do there.
import Flatbush from "flatbush";

export const parameters = {
  node_size: { value: 16, sweep: [4, 8, 16, 32, 64, 128] },
  upkeep: { value: "update" },
};

/** @param {{ node_size: number }} setting */
export function create(setting) {
  const objects = [];
  /** @type {Flatbush | undefined} */
  let index;
  return {
    insert(object) { objects.push(object); },
    // gridtune keeps a structure from frame to frame only if it has this call.
    remove() { throw new Error("an object has moved"); },
    finish() {
      if (index) return;
      index = new Flatbush(objects.length, setting.node_size);
      for (const object of objects) index.add(object.minX, object.minY, object.maxX, object.maxY);
      index.finish();
    },
    query(area) { return index.search(area.minX, area.minY, area.maxX, area.maxY); },
    unwrap(position) { return objects[position]; },
  };
}
