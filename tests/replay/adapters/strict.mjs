// An adapter that has every optional function, and throws if the harness breaks a promise.
import assert from "node:assert/strict";

import { distance, touches } from "./src/scan.mjs";

export const parameters = {
  dimensions: 2,
  ratio: { value: 0.1, sweep: [1e-7, 0.1] },
  returns: { value: "wrappers", sweep: ["wrappers", "objects", "typed ids", "a set"] },
  moves: { value: false, sweep: [false, true] },
  pairs: false,
};

const boxOf = ({ minX, minY, minZ, maxX, maxY, maxZ }) => ({ minX, minY, minZ, maxX, maxY, maxZ });
let roundObjects = 0, moved = 0;

class Strict {
  stored = new Map();

  constructor(setting) {
    this.setting = setting;
    if (setting.returns === "wrappers") this.unwrap = (wrapper) => wrapper.object;
    if (setting.moves) this.move = this.moveInPlace;
    if (setting.pairs) this.pairs = this.pairsWithExtras;
  }

  checkShape(shape) {
    assert.ok([0, 1, 2, 3].includes(shape.layer));
    assert.deepEqual([shape.x, shape.width], [(shape.minX + shape.maxX) / 2, shape.maxX - shape.minX]);
    assert.deepEqual([shape.y, shape.height], [(shape.minY + shape.maxY) / 2, shape.maxY - shape.minY]);
    if (this.setting.dimensions === 2) assert.ok(!("z" in shape || "minZ" in shape));
    else assert.deepEqual([shape.z, shape.depth], [(shape.minZ + shape.maxZ) / 2, shape.maxZ - shape.minZ]);
    assert.ok(shape.radius === undefined || Math.abs(shape.radius - shape.width / 2) < 1e-9);
  }

  insert(object) {
    this.checkShape(object);
    assert.ok(Number.isInteger(object.id) && object.id >= 0 && !this.stored.has(object.id));
    object.item ??= { object };
    assert.equal(object.item.object, object);
    object.item.box = boxOf(object);
    this.stored.set(object.id, object.item);
    this.isFinished = false;
    if (object.radius) roundObjects++;
  }

  remove(object) {
    assert.equal(this.stored.get(object.id).object, object);
    assert.deepEqual(boxOf(object), object.item.box);
    this.stored.delete(object.id);
  }

  moveInPlace(object) {
    assert.equal(this.stored.get(object.id).object, object);
    assert.notDeepEqual(boxOf(object), object.item.box);
    object.item.box = boxOf(object);
    moved++;
  }

  clear() {
    this.stored.clear();
  }

  finish() {
    assert.ok(this.stored.size === 0 || roundObjects > 0);
    assert.equal(moved > 0, this.setting.moves && this.hasFinishedBefore === true);
    this.isFinished = this.hasFinishedBefore = true;
  }

  answer(wrappers) {
    assert.ok(this.isFinished);
    const objects = wrappers.map(({ object }) => object);
    const forms = { wrappers, objects, "typed ids": Int32Array.from(objects, ({ id }) => id), "a set": new Set(objects) };
    return forms[this.setting.returns];
  }

  touching(area) {
    return this.answer([...this.stored.values()].filter(({ box }) => touches(box, area)));
  }

  query(area) {
    this.checkShape(area);
    if (area.id === -1) {
      assert.equal(area.item, undefined);
      area.item = "left over";
    } else {
      assert.ok(!this.pairs);
      assert.equal(this.stored.get(area.id).object, area);
    }
    return this.touching(area);
  }

  /** Each pair comes twice, and even if it is apart in z. */
  pairsWithExtras() {
    const all = [...this.stored.values()];
    return this.answer(all.flatMap((a) => all.flatMap((b) => (a !== b && touches(a.box, b.box) ? [a, b] : []))));
  }

  ray(from, to) {
    assert.equal("z" in from && "z" in to, this.setting.dimensions === 3);
    const [minX, maxX] = [from.x, to.x].sort((a, b) => a - b), [minY, maxY] = [from.y, to.y].sort((a, b) => a - b);
    return this.touching({ minX, minY, maxX, maxY });
  }

  nearest(point, count, range) {
    const inRange = [...this.stored.values()].filter(({ box }) => distance(point, box) <= range);
    return this.answer(inRange.sort((a, b) => distance(point, a.box) - distance(point, b.box)).slice(0, count));
  }
}

export function create(setting, world) {
  assert.equal(setting.ratio, 0.1);
  assert.equal(typeof setting.moves, "boolean");
  assert.deepEqual([world.minX, world.maxY], [0, 1000]);
  const structure = new Strict(setting);
  structure.checkShape(world);
  return structure;
}
