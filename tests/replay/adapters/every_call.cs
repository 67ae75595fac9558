// Uses all that a harness offers. The function that `fault` names fails. With the fault "layer" a query
// finds only its own layer, and with "odd" the pairs have one candidate too many.
// gridtune include: Crate.cs

using System;
using System.Collections.Generic;
using System.Linq;

class Shelf : Gridtune.Adapter<Crate>
{
    public static readonly Gridtune.Parameters Parameters = new Gridtune.Parameters
    {
        { "fault", "none", new[] { "none", "déjà vu" } },
        { "slack", 0.001, new[] { 0.1f, 2 } },
        { "answer", 42 },
        { "is_sound", true, new[] { false, true } },
    };

    readonly string fault;
    readonly double slack;
    readonly List<Crate> crates = new List<Crate>();
    Crate[] finished;

    public Shelf(Gridtune.Setting setting, Gridtune.Shape world)
    {
        fault = setting.Word("fault");
        slack = setting.Number("slack");
        Check("create", setting.Flag("is_sound") && setting.Integer("answer") == 42);
    }

    public override void Insert(Gridtune.Shape shape)
    {
        Check("insert", shape.Radius == 0 || Math.Abs(2 * shape.Radius - shape.Width) < slack);
        shape.Item = Fit(new Crate(), shape);
        crates.Add((Crate)shape.Item);
    }

    public override void Remove(Gridtune.Shape shape) => Check("remove", crates.Remove((Crate)shape.Item));
    public override void Move(Gridtune.Shape shape) { Check("move"); Fit((Crate)shape.Item, shape); }
    public override void Clear() { Check("clear"); crates.Clear(); }
    public override void Finish() { Check("finish"); finished = crates.ToArray(); }
    public override int Unwrap(Crate crate) => crate.Id;

    public override IEnumerable<Crate> Query(Gridtune.Shape area) =>
        Near(Fit(new Crate(), area), 0).Where(crate => fault != "layer" || crate.Layer == area.Layer);

    public override IEnumerable<Crate> Pairs()
    {
        Check("pairs");
        var all = finished.SelectMany((a, i) => finished.Skip(i + 1).SelectMany(b => new[] { a, b }));
        return fault == "odd" ? all.Concat(finished.Take(1)) : all;
    }

    public override IEnumerable<Crate> Ray(Gridtune.Point from, Gridtune.Point to)
    {
        Check("ray");
        return Near(new Crate
        {
            Center = new[] { (from.X + to.X) / 2, (from.Y + to.Y) / 2, (from.Z + to.Z) / 2 },
            Size = new[] { Math.Abs(to.X - from.X), Math.Abs(to.Y - from.Y), Math.Abs(to.Z - from.Z) },
        }, 0);
    }

    public override IEnumerable<Crate> Nearest(Gridtune.Point point, int count, double range)
    {
        Check("nearest");
        var at = new Crate { Center = new[] { point.X, point.Y, point.Z } };
        return Near(at, range).OrderBy(at.DistanceTo).Take(count);
    }

    IEnumerable<Crate> Near(Crate area, double range) =>
        finished.Where(crate => crate.DistanceTo(area) <= range + slack);

    static Crate Fit(Crate crate, Gridtune.Shape shape)
    {
        crate.Id = shape.Id;
        crate.Layer = shape.Layer;
        crate.Center = new[] { shape.X, shape.Y, shape.Z };
        crate.Size = new[] { shape.Width, shape.Height, shape.Depth };
        return crate;
    }

    void Check(string call, bool isRight = true)
    {
        if (call == fault || !isRight) throw new Exception("fault in " + call); // The failure.
    }
}
