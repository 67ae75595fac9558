// What a JavaScript adapter is given and what it returns, for JSDoc comments and type checkers.

export interface Point {
  x: number;
  y: number;
  /** Only in 3D. */
  z?: number;
}

/** An object, the area of a query, or the world. Its `x`, `y` and `z` are its centre. */
export interface GameObject extends Point {
  /** From 0, or -1 for an area. */
  id: number;
  /** The index of its layer in the scene, from 0 to 31. */
  layer: number;
  /** The adapter's to use. */
  item: any;
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  width: number;
  height: number;
  /** Only if it is round. */
  radius?: number;
  minZ?: number;
  maxZ?: number;
  depth?: number;
}

/** Objects or ids, or whatever `unwrap` takes. */
export type Candidates = Iterable<unknown>;

export interface Structure {
  insert(object: GameObject): unknown;
  query(area: GameObject): Candidates;
  /** The object still has its old box. */
  remove?(object: GameObject): unknown;
  /** The object already has its new box. */
  move?(object: GameObject): unknown;
  clear?(): unknown;
  finish?(): unknown;
  unwrap?(candidate: any): GameObject | number;
  ray?(from: Point, to: Point): Candidates;
  nearest?(point: Point, count: number, range: number): Candidates;
  /** All pairs of stored objects that may touch, as a0, b0, a1, b1 and so on. */
  pairs?(): Candidates;
}

export type Create<Parameters extends Record<string, { value: unknown }>> = (
  setting: { [Name in keyof Parameters]: Parameters[Name]["value"] },
  world: GameObject,
) => Structure;
