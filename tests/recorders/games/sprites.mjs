// Records shapes that also have the size of a sprite or a stroke: node sprites.mjs LIBRARY
import { createRequire } from "node:module";
import { argv } from "node:process";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const library = createRequire(import.meta.url)(`@timohausmann/${argv[2]}`);
const tree = new (library.Quadtree ?? library)({ x: 0, y: 0, width: 100, height: 100 });
const recorder = recordQuadtree(tree);
const box = { x: 1, y: 2, width: 3, height: 4 };
if (library.Circle) {
  tree.insert(Object.assign(new library.Circle({ x: 20, y: 30, r: 8 }), { width: 64, height: 64 }));
  tree.insert(Object.assign(new library.Rectangle(box), { r: undefined }));
  tree.insert(Object.assign(new library.Line({ x1: 5, y1: 6, x2: 7, y2: 9 }), { width: 2 }));
} else {
  tree.insert({ x: 10, y: 20, width: 20, height: 20, r: 8 });
  tree.insert({ ...box, r: undefined });
}
await recorder.close();
