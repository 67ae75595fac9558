// An adapter for the npm package js-quadtree. It stores only points, so an object goes in by its centre, and
// each query is grown by the largest object's half-size.
import library from "js-quadtree";

const { Box, Circle, QuadTree } = library;

// The library's default depth is -1, for no limit, which overflows the stack when objects pile up on one
// point. A depth of 16 gives the same tree unless they crowd into 1/65,536 of the world's width.
export const parameters = {
  max_depth: { value: 16, sweep: [1, 2, 3, 4, 5, 6, 7, 8, 10] },
  cell_limit: { value: 4, sweep: [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 4096, 1000000] },
};

/** @type {import("../types.js").Create<typeof parameters>} */
export function create(setting, world) {
  // Centres and sizes are rounded. That must not lose a point on the world's edge, or shapes that only touch.
  const slack = 1e-12 * (Math.abs(world.x) + Math.abs(world.y) + world.width + world.height);
  const bounds = new Box(world.minX, world.minY, world.width + slack, world.height + slack);
  const tree = new QuadTree(bounds, {
    capacity: setting.cell_limit,
    maximumDepth: setting.max_depth,
    arePointsEqual: (a, b) => a === b, // Or `remove` would take every object at that place.
  });
  // How far an object reaches from its centre: along each axis, and in any direction.
  const reach = { x: 0, y: 0, radius: 0 };
  return {
    insert(object) {
      const x = object.width / 2, y = object.height / 2;
      reach.x = Math.max(reach.x, x);
      reach.y = Math.max(reach.y, y);
      reach.radius = Math.max(reach.radius, object.radius ?? Math.sqrt(x * x + y * y));
      tree.insert(/** @type {any} */ (object)); // Any object with x and y is a point.
    },
    query(area) {
      if (area.radius !== undefined)
        return tree.query(new Circle(area.x, area.y, area.radius + reach.radius + slack));
      const x = reach.x + slack, y = reach.y + slack;
      return tree.query(new Box(area.minX - x, area.minY - y, area.width + 2 * x, area.height + 2 * y));
    },
    remove(object) { tree.remove(/** @type {any} */ (object)); },
    clear() {
      tree.clear();
      reach.x = reach.y = reach.radius = 0;
    },
  };
}
