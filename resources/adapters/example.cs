// A gridtune adapter in C#. It works as it is: gridtune tune SCENE --adapter example.cs
// To time your own tree, delete the first part, change the calls in the second, and name each source file,
// folder or .dll that it needs, relative to this file, in a comment of its own such as
// "// gridtune include: ../Scripts/Quadtree.cs".

using System.Collections.Generic;

// ---- Your tree ----

public struct Box
{
    public double Left, Top, Right, Bottom;

    public Box(double left, double top, double right, double bottom)
    {
        Left = left; Top = top; Right = right; Bottom = bottom;
    }
}

// Keeps each box in the smallest node that it fits. Boxes are sorted by the centre lines alone, so those
// outside the bounds are found too.
public class Quadtree
{
    readonly Box bounds;
    readonly double midX, midY;
    readonly int levelsBelow, limit;
    List<int> ids = new List<int>();
    List<Box> boxes = new List<Box>();
    Quadtree[] children;

    public Quadtree(Box bounds, int levelsBelow, int limit)
    {
        this.bounds = bounds;
        this.levelsBelow = levelsBelow;
        this.limit = limit;
        midX = (bounds.Left + bounds.Right) / 2;
        midY = (bounds.Top + bounds.Bottom) / 2;
    }

    public void Insert(int id, Box box)
    {
        Quadtree node = NodeFor(box);
        node.ids.Add(id);
        node.boxes.Add(box);
        if (node.children == null && node.levelsBelow > 0 && node.ids.Count > limit) node.Split();
    }

    public void Remove(int id, Box box)
    {
        Quadtree node = NodeFor(box);
        int index = node.ids.IndexOf(id);
        node.ids.RemoveAt(index);
        node.boxes.RemoveAt(index);
    }

    // Adds the ids in every node that the area reaches.
    public void Retrieve(Box area, List<int> found)
    {
        found.AddRange(ids);
        if (children == null) return;
        for (int row = RowOf(area.Top); row <= RowOf(area.Bottom); row++)
            for (int column = ColumnOf(area.Left); column <= ColumnOf(area.Right); column++)
                children[2 * row + column].Retrieve(area, found);
    }

    int ColumnOf(double x) => x < midX ? 0 : 1;
    int RowOf(double y) => y < midY ? 0 : 1;

    Quadtree NodeFor(Box box)
    {
        int column = ColumnOf(box.Left), row = RowOf(box.Top);
        if (children == null || column != ColumnOf(box.Right) || row != RowOf(box.Bottom)) return this;
        return children[2 * row + column].NodeFor(box);
    }

    void Split()
    {
        children = new[]
        {
            new Quadtree(new Box(bounds.Left, bounds.Top, midX, midY), levelsBelow - 1, limit),
            new Quadtree(new Box(midX, bounds.Top, bounds.Right, midY), levelsBelow - 1, limit),
            new Quadtree(new Box(bounds.Left, midY, midX, bounds.Bottom), levelsBelow - 1, limit),
            new Quadtree(new Box(midX, midY, bounds.Right, bounds.Bottom), levelsBelow - 1, limit),
        };
        List<int> oldIds = ids;
        List<Box> oldBoxes = boxes;
        ids = new List<int>();
        boxes = new List<Box>();
        for (int i = 0; i < oldIds.Count; i++) Insert(oldIds[i], oldBoxes[i]);
    }
}

// ---- The adapter ----

// A Gridtune.Shape has Id, MinX, MinY, MaxX, MaxY, its centre X and Y, Width, Height and Radius, and in 3D
// MinZ, MaxZ, Z and Depth. Its Item is yours to use.
public class QuadtreeAdapter : Gridtune.Adapter<int> // The type of a candidate: an id, or a Gridtune.Shape.
{
    // Each has a name, your game's value, and the values to try.
    public static readonly Gridtune.Parameters Parameters = new Gridtune.Parameters
    {
        { "max_depth", 4, new[] { 2, 3, 4, 5, 6, 7, 8 } },
        { "cell_limit", 10, new[] { 4, 8, 16, 32, 64, 128 } },
    };

    readonly Quadtree tree;
    readonly List<int> found = new List<int>();

    public QuadtreeAdapter(Gridtune.Setting setting, Gridtune.Shape world)
    {
        tree = new Quadtree(BoxOf(world), setting.Integer("max_depth"), setting.Integer("cell_limit"));
    }

    public override void Insert(Gridtune.Shape shape) => tree.Insert(shape.Id, BoxOf(shape));

    // Optional. It sees the old box, and lets gridtune time updating as well as rebuilding.
    public override void Remove(Gridtune.Shape shape) => tree.Remove(shape.Id, BoxOf(shape));

    // Returns candidates. Extras and repeats are allowed.
    public override IEnumerable<int> Query(Gridtune.Shape area)
    {
        found.Clear();
        tree.Retrieve(BoxOf(area), found);
        return found;
    }

    // Also optional: Move, Clear, Finish, Unwrap, Ray and Nearest. The manual describes them.

    static Box BoxOf(Gridtune.Shape shape) => new Box(shape.MinX, shape.MinY, shape.MaxX, shape.MaxY);
}
