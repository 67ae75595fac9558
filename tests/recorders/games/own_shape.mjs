// Puts an object with a qtIndex of its own into quadtree-ts: node own_shape.mjs [shapeOf]
import { createRequire } from "node:module";
import { argv } from "node:process";

import { recordQuadtree } from "./gridtune_recorder.mjs";

const { Quadtree } = createRequire(import.meta.url)("@timohausmann/quadtree-ts");
const tree = new Quadtree({ width: 100, height: 100 });
const player = { position: { x: 5, y: 6 }, qtIndex: () => [1] };

const recorder = recordQuadtree(tree, argv[2] ? { shapeOf: ({ position }) => ({ ...position, r: 2 }) } : {});
tree.insert(player);
console.log(`held ${tree.retrieve(player).length}, recorded ${await recorder.close()}`);
