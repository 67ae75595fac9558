// Makes one frame with each kind of retrieve in quadtree-ts. Only some of the shapes have what layerOf reads.
import { createRequire } from "node:module";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const { Circle, Line, Quadtree, Rectangle } = createRequire(import.meta.url)("@timohausmann/quadtree-ts");
const tree = new Quadtree({ width: 100, height: 100 });
const recorder = recordQuadtree(tree, { layerOf: (shape) => shape.data.kind });

const hero = new Circle({ x: 10, y: 20, r: 4, data: { kind: "hero" } });
tree.insert(hero);
tree.insert(new Rectangle({ x: 30, y: 0, width: 4, height: 40, data: { kind: "wall" } }));
tree.retrieve(hero);
tree.retrieve(Object.assign(hero, { r: 25 }));

const reused = new Rectangle({ x: 1, y: 2, width: 3, height: 4 });
tree.retrieve(reused);
tree.retrieve(Object.assign(reused, { x: 31 }));
tree.retrieve(new Line({ x1: 50, y1: 20, x2: 0, y2: 20, data: { kind: "laser" } }));
tree.retrieve({ qtIndex: () => [0] });
await recorder.close();
