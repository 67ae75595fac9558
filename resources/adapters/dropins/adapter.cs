// Replays a scene through either C# drop-in. gridtune writes the exported file beside this one, and defines
// BROADPHASE_HASH and BROADPHASE_3D where they apply.
// gridtune include: broadphase.cs

using System.Collections.Generic;
using Gridtune;

public sealed class DropInAdapter : Adapter<int>
{
    readonly Broadphase grid;
    readonly List<int> found = new List<int>();

#if BROADPHASE_HASH
    public static readonly Parameters Parameters =
        new Parameters { { "cell_size", Broadphase.DefaultCellSize } };

    public DropInAdapter(Setting setting, Shape world)
    {
        grid = new Broadphase(setting.Number("cell_size"));
    }
#else
    public static readonly Parameters Parameters = new Parameters
    {
        { "max_depth", Broadphase.DefaultMaxDepth },
        { "cell_limit", Broadphase.DefaultCellLimit },
    };

    public DropInAdapter(Setting setting, Shape world)
    {
        grid = new Broadphase(setting.Integer("max_depth"), setting.Integer("cell_limit"));
    }
#endif

    public override void Insert(Shape shape) => grid.Insert(shape.Id, BoxOf(shape), shape.Layer);
    public override void Move(Shape shape) => grid.Move(shape.Id, BoxOf(shape));
    public override void Remove(Shape shape) => grid.Remove(shape.Id);
    public override void Clear() => grid.Clear();

    public override IEnumerable<int> Pairs()
    {
        grid.FindPairs(found);
        return found;
    }

    public override IEnumerable<int> Query(Shape area)
    {
        grid.Query(BoxOf(area), found, Broadphase.CollisionMasks[area.Layer]);
        return found;
    }

    public override IEnumerable<int> Ray(Point from, Point to)
    {
        grid.QueryRay(PointOf(from), PointOf(to), found);
        return found;
    }

    public override IEnumerable<int> Nearest(Point point, int count, double range)
    {
        grid.QueryNearest(PointOf(point), count, found, range);
        return found;
    }

#if BROADPHASE_3D
    static Broadphase.Point PointOf(Point point) => new Broadphase.Point(point.X, point.Y, point.Z);
    static Broadphase.Box BoxOf(Shape shape) =>
        new Broadphase.Box(shape.MinX, shape.MinY, shape.MinZ, shape.MaxX, shape.MaxY, shape.MaxZ);
#else
    static Broadphase.Point PointOf(Point point) => new Broadphase.Point(point.X, point.Y);
    static Broadphase.Box BoxOf(Shape shape) =>
        new Broadphase.Box(shape.MinX, shape.MinY, shape.MaxX, shape.MaxY);
#endif
}
