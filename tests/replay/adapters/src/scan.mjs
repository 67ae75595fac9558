// Stands for the rest of a user's project.

export const touches = (a, b) => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export function distance(point, box) {
  const gap = (at, min, max) => (at === undefined ? 0 : Math.max(0, min - at, at - max));
  return Math.hypot(gap(point.x, box.minX, box.maxX), gap(point.y, box.minY, box.maxY), gap(point.z, box.minZ, box.maxZ));
}
