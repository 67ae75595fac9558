// The reader's own tree, on the manual's page about adapters. An object is in every leaf that it touches.

const touch = (a, b) => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export class Quadtree {
  constructor(bounds, limit, levelsLeft) {
    this.bounds = bounds;
    this.limit = limit;
    this.levelsLeft = levelsLeft;
    this.objects = [];
    this.children = [];
  }

  insert(object) {
    if (!touch(object, this.bounds)) return;
    for (const child of this.children) child.insert(object);
    if (this.children.length > 0) return;
    this.objects.push(object);
    if (this.objects.length > this.limit && this.levelsLeft > 0) this.split();
  }

  split() {
    const { minX, minY, maxX, maxY } = this.bounds;
    const midX = (minX + maxX) / 2, midY = (minY + maxY) / 2;
    this.children = [
      { minX, minY, maxX: midX, maxY: midY },
      { minX: midX, minY, maxX, maxY: midY },
      { minX, minY: midY, maxX: midX, maxY },
      { minX: midX, minY: midY, maxX, maxY },
    ].map((bounds) => new Quadtree(bounds, this.limit, this.levelsLeft - 1));
    for (const object of this.objects.splice(0)) this.insert(object);
  }

  retrieve(area, found = []) {
    if (!touch(area, this.bounds)) return found;
    for (const object of this.objects) found.push(object);
    for (const child of this.children) child.retrieve(area, found);
    return found;
  }
}
