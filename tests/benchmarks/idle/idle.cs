// An adapter that does nothing, so that all of its time is the harness's.

using System.Collections.Generic;
using Gridtune;

public sealed class IdleAdapter : Adapter<int>
{
    private readonly List<int> nothing = new List<int>();

    public IdleAdapter(Setting setting, Shape world) { }

    public override void Clear() { }
    public override void Insert(Shape shape) { }
    public override IEnumerable<int> Query(Shape area) => nothing;
}
