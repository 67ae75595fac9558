// An adapter for the npm package rbush. Objects and areas already have the four fields that it reads.
import RBush from "rbush";

export const parameters = {
  node_size: { value: 9, sweep: [4, 6, 9, 12, 16, 24, 32, 48, 64, 128, 256] },
};

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting) {
  const tree = new RBush(setting.node_size);
  /** @type {import("../types.js").GameObject[] | undefined} Of a rebuild, which loads them all at once. */
  let waiting = [];
  return {
    insert(object) {
      if (waiting) waiting.push(object);
      else tree.insert(object);
    },
    finish() {
      if (waiting) tree.load(waiting);
      waiting = undefined;
    },
    query(area) { return tree.search(area); },
    remove(object) { tree.remove(object); },
    clear() {
      tree.clear();
      waiting = [];
    },
  };
}
