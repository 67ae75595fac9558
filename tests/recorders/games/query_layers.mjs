// Queries quadtree-js with objects of three kinds that it does not hold, for longer than is recorded.
import { createRequire } from "node:module";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const Quadtree = createRequire(import.meta.url)("@timohausmann/quadtree-js");
const tree = new Quadtree({ x: 0, y: 0, width: 100, height: 100 });
const place = { x: 1, y: 2, width: 3, height: 4 };

recordQuadtree(tree, { queries: ["bullets", "the player"], layerOf: ({ kind }) => kind, maxFrames: 1 });
for (let frame = 0; frame < 3; frame++) {
  tree.clear();
  tree.insert({ ...place, kind: "enemies" });
  for (const kind of ["bullets", "the player", "camera"]) tree.retrieve({ ...place, kind });
}
