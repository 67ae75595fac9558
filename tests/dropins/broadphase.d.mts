// Stands for the exported file, so that the adapter's types are checked against both drop-ins.
import { Broadphase as Quadtree } from "../../resources/dropins/quadtree.mjs";
import { Broadphase as SpatialHash } from "../../resources/dropins/spatial_hash.mjs";

type Setting = ConstructorParameters<typeof Quadtree>[0] & ConstructorParameters<typeof SpatialHash>[0];

export type Broadphase = Quadtree | SpatialHash;
export const Broadphase: new (setting: Setting) => Broadphase;
export { collisionMasks } from "../../resources/dropins/quadtree.mjs";
