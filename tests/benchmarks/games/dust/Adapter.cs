// gridtune include: SpatialHash.cs

using System.Collections.Generic;
using Gridtune;

public sealed class DustAdapter : Adapter<Shape>
{
    public static readonly Parameters Parameters = new Parameters
    {
        { "cell_size", 128, new[] { 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512 } },
        { "buckets", 1024, new[] { 64, 256, 1024, 2048, 4096, 16384, 65536 } },
    };

    private readonly SpatialHash<Shape> hash;

    public DustAdapter(Setting setting, Shape world)
    {
        hash = new SpatialHash<Shape>(setting.Integer("cell_size"), setting.Integer("buckets"));
    }

    public override void Clear() => hash.Clear();
    public override void Insert(Shape shape) => hash.Add(shape, shape.X, shape.Y, shape.Radius);
    public override IEnumerable<Shape> Query(Shape area) => hash.Near(area.X, area.Y, area.Radius);
}
