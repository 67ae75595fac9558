// A quadtree, or in 3D an octree: a broadphase that finds the objects whose boxes touch. It is C# 6 and uses
// no engine's types, so it works in Unity, Godot and MonoGame. It comes from gridtune under the MIT licence,
// and is yours to keep and change.

using System;
using System.Collections.Generic;

/// <summary>
/// Keeps each object in every leaf that its box touches. A cell splits when it has more objects than the
/// limit, and merges when it no longer does. Objects outside the world are found too. Touching counts.
/// A search clears the list that it is given, and reports each object or pair once. Nothing is allocated
/// once the pools and your lists have grown. A bad argument throws an ArgumentException and changes
/// nothing. Use it from one thread at a time, even for searches.
/// </summary>
public sealed class Broadphase
{
    // gridtune: begin scene
    public const int DefaultMaxDepth = 8, DefaultCellLimit = 16;
#if BROADPHASE_3D
    public static readonly Box World = new Box(0, 0, 0, 1024, 1024, 1024);
#else
    public static readonly Box World = new Box(0, 0, 1024, 1024);
#endif
    public const int LayerDefault = 0;
    public static readonly string[] NamesOfLayers = { "default" };
    public static readonly uint[] CollisionMasks = { 0x1 };
    const uint PassiveLayers = 0x0;
    // gridtune: end scene

    /// <summary>The mask that finds every layer.</summary>
    public const uint AllLayers = uint.MaxValue;
    /// <summary>Ids run from 0 to this. Memory grows with the greatest one, so use them again.</summary>
    public const int MaxId = 4194303;

    /// <summary>Makes an empty tree. Its root has equal sides, and starts at the world's minimum.</summary>
    public Broadphase(int maxDepth = DefaultMaxDepth, int cellLimit = DefaultCellLimit, Box? world = null)
    {
        if (maxDepth < 0 || maxDepth > StepBits)
            throw new ArgumentException($"The depth {maxDepth} is not from 0 to {StepBits}.");
        if (cellLimit < 1) throw new ArgumentException($"The cell limit {cellLimit} is not 1 or more.");
        this.maxDepth = maxDepth;
        this.cellLimit = cellLimit;
        this.world = world ?? World;
        this.world.Check();
        step = this.world.LongestSide / Steps;
        if (!(step > 0) || double.IsInfinity(step))
            throw new ArgumentException("The world must be finite, and more than a point.");
        Place(root, 0, 0);
    }

    /// <summary>Tells whether an object is stored.</summary>
    public bool Has(int id) => (uint)id < (uint)itemOfId.Length && itemOfId[id] != null;

    /// <summary>Stores an object, under an id that is not in use.</summary>
    public void Insert(int id, Box box, int layer = 0)
    {
        box.Check();
        Item item = NewItem(id, layer);
        item.Box = box;
        item.Span = SpanOf(ref box);
        Update(root, item, ref item.Span, false, true);
    }

    /// <summary>Gives a stored object another box.</summary>
    public void Move(int id, Box box)
    {
        box.Check();
        Item item = Stored(id);
        item.Box = box;
        Span old = item.Span;
        item.Span = SpanOf(ref box);
        long changes = (old.Min ^ item.Span.Min) | (old.Max ^ item.Span.Max);
        // Most moves stay in the same cells, even at the greatest depth.
        if ((changes & (Steps - (Steps >> maxDepth)) * EachAxis) != 0) Update(root, item, ref old, true, true);
    }

    /// <summary>Forgets a stored object.</summary>
    public void Remove(int id)
    {
        Item item = Stored(id);
        Update(root, item, ref item.Span, true, false);
        Item last = items[--itemCount];
        items[last.Index = item.Index] = last;
        items[item.Index = itemCount] = item;
        itemOfId[id] = null;
    }

    /// <summary>Forgets all objects, and keeps the memory for the next ones.</summary>
    public void Clear()
    {
        while (itemCount > 0) itemOfId[items[--itemCount].Id] = null;
        Empty(root);
    }

    /// <summary>
    /// Lists the pairs whose boxes touch and whose layers collide, as a0, b0, a1, b1 and so on, and returns
    /// the number of pairs. It leaves out pairs of two passive layers.
    /// </summary>
    public int FindPairs(List<int> pairs)
    {
        pairs.Clear();
        FindPairs(root, pairs);
        return pairs.Count / 2;
    }

    /// <summary>Lists the objects whose boxes touch the box, in no order, and returns their number.</summary>
    public int Query(Box box, List<int> ids, uint mask = AllLayers)
    {
        box.Check();
        ids.Clear();
        Span span = SpanOf(ref box);
        Search(root, ref box, ref span, ids, mask);
        return ids.Count;
    }

    /// <summary>
    /// Lists the objects whose boxes the segment touches, in the order in which it enters them, and returns
    /// their number. Ties go by id.
    /// </summary>
    public int QueryRay(Point from, Point to, List<int> ids, uint mask = AllLayers)
    {
        from.Check();
        to.Check();
        searchNumber++;
        hits.Reset(int.MaxValue);
        SearchRay(root, ref from, ref to, mask);
        return hits.MoveTo(ids);
    }

    /// <summary>
    /// Lists up to <paramref name="count"/> objects whose boxes are within the range of the point, nearest
    /// first, and returns their number. Ties go by id.
    /// </summary>
    public int QueryNearest(Point point, int count, List<int> ids, double range = double.PositiveInfinity,
        uint mask = AllLayers)
    {
        point.Check();
        if (count < 0 || !(range >= 0))
            throw new ArgumentException($"The count {count} and the range {range} must be 0 or more.");
        searchNumber++;
        hits.Reset(count);
        hits.Cutoff = range * range;
        Box spot = Box.Around(point, 0);
        if (count > 0) SearchNearest(root, ref point, SpanOf(ref spot).Min, mask);
        return hits.MoveTo(ids);
    }

    /// <summary>Lists the leaves, for drawing. Unlike the searches, it allocates.</summary>
    public List<Cell> Cells()
    {
        var cells = new List<Cell>();
        ListLeaves(root, cells);
        return cells;
    }

    /// <summary>A leaf of the tree. The root has depth 0.</summary>
    public struct Cell
    {
        public Box Box;
        public int Depth;
    }

    // ---- Objects ----

    sealed class Item
    {
        public Box Box;
        public Span Span;
        public int Id, Index;
        public uint LayerBit, Partners; // Partners are the layers that it makes pairs with.
        public long LastSearch;         // Keeps a search from reporting it in each of its cells.
    }

    Item[] itemOfId = new Item[0];
    Item[] items = new Item[0]; // The stored ones, and then spares.
    int itemCount;
    long searchNumber;
    readonly Hits hits = new Hits();

    Item Stored(int id)
    {
        if (!Has(id)) throw new ArgumentException($"No object has the id {id}.");
        return itemOfId[id];
    }

    Item NewItem(int id, int layer)
    {
        if (id < 0 || id > MaxId) throw new ArgumentException($"The id {id} is not from 0 to {MaxId}.");
        if (Has(id)) throw new ArgumentException($"An object has the id {id} already.");
        if (layer < 0 || layer >= CollisionMasks.Length)
            throw new ArgumentException($"The layer {layer} is not from 0 to {CollisionMasks.Length - 1}.");
        if (id >= itemOfId.Length) Array.Resize(ref itemOfId, Math.Min(2 * id + 64, MaxId + 1));
        if (itemCount == items.Length)
        {
            Array.Resize(ref items, 2 * itemCount + 64);
            for (int i = itemCount; i < items.Length; i++) items[i] = new Item { Index = i };
        }
        Item item = itemOfId[id] = items[itemCount++];
        item.Id = id;
        item.LayerBit = 1u << layer;
        item.Partners = CollisionMasks[layer] & ((item.LayerBit & PassiveLayers) == 0 ? ~0u : ~PassiveLayers);
        return item;
    }

    // ---- The lattice ----

    // The tree works on a lattice of 65,536 steps a side. One long holds a step for each axis, with a spare
    // bit above each, so that one subtraction compares all the axes.
    const int StepBits = 16, Steps = 1 << StepBits, AxisBits = StepBits + 1;
    const long EachAxis = ((1L << Dimensions * AxisBits) - 1) / ((1L << AxisBits) - 1); // 1 on each axis.
    const long SpareBits = Steps * EachAxis;
    const int ChildCount = 1 << Dimensions, AllAxes = ChildCount - 1;

    // A box on the lattice, with both ends included.
    struct Span
    {
        public long Min, Max;

        // An object counts toward a split only while it touches at most 2 cells along each axis. Otherwise a
        // few large boxes on one spot would split everything under them.
        public bool CountsAt(int depth)
        {
            long cellBits = (Steps - (Steps >> depth)) * EachAxis;
            return ((Max & cellBits) - (Min & cellBits) & cellBits << 1 & cellBits) == 0;
        }
    }

    readonly Box world;
    readonly double step;

    // It divides, because a rounded reciprocal would put some points on a line into the lower cell.
    long StepOf(double offset)
    {
        double exact = offset / step;
        return exact <= 0 ? 0 : exact >= Steps ? Steps - 1 : (long)exact;
    }

    // A bit for each axis on which a is at least b. That is also the number of the child of a node with the
    // middle b that is nearest to a.
    static int AxesAtLeast(long a, long b)
    {
        long spare = (a | SpareBits) - b & SpareBits;
        return (int)((spare >> StepBits | spare >> 2 * StepBits | spare >> 3 * StepBits) & AllAxes);
    }

    // Where a node starts or ends on one axis. Its reach is a step wider against rounding, and has no end
    // at the border of the root.
    double Edge(Node node, int axis, int side, double origin, bool isReach)
    {
        long line = (node.Min >> axis * AxisBits & Steps - 1) + (side > 0 ? Steps >> node.Depth : 0);
        if (isReach && line % Steps == 0) return side * double.PositiveInfinity;
        return origin + (isReach ? line + side : line) * step;
    }

    // ---- The tree ----

    sealed class Node
    {
        public Node[] Children; // Null in a leaf. Bit n of an index picks the upper half of axis n.
        public Entry Entries;   // Null in a branch.
        public long Min, Middle;
        public int Depth, Count; // Count is of the objects that count toward a split.
        public Box Reach;        // Holds every point that belongs to the cell.
    }

    // One object in one leaf.
    sealed class Entry
    {
        public Item Item;
        public Entry Next;
    }

    readonly int maxDepth, cellLimit;
    readonly Node root = new Node();
    // The pools double when they run out, so that a tree of a steady size soon stops allocating.
    readonly Stack<Node[]> spareChildren = new Stack<Node[]>();
    Entry spareEntries;
    int childrenMade, entriesMade;

    void Place(Node node, long min, int depth)
    {
        node.Min = min;
        node.Middle = min + (Steps / 2 >> depth) * EachAxis;
        node.Depth = depth;
        node.Count = 0;
        node.Reach = BoxOf(node, true);
    }

    // A bit for each child that the span touches.
    static int ChildrenTouching(Node node, ref Span span)
    {
        int first = AxesAtLeast(span.Min, node.Middle), last = AxesAtLeast(span.Max, node.Middle);
        int children = 1 << first, both = first ^ last;
        children |= children << (both & 1);
        children |= children << (both & 2);
        return children | children << (both & 4);
    }

    // Brings a node up to date with an item that has come, gone or moved from the old span.
    void Update(Node node, Item item, ref Span old, bool wasIn, bool isIn)
    {
        if (wasIn && old.CountsAt(node.Depth)) node.Count--;
        if (isIn && item.Span.CountsAt(node.Depth)) node.Count++;
        if (node.Children == null)
        {
            if (isIn && !wasIn) Link(node, item);
            if (wasIn && !isIn) Unlink(node, item);
            if (node.Count > cellLimit && node.Depth < maxDepth) Split(node);
            return;
        }
        int before = wasIn ? ChildrenTouching(node, ref old) : 0;
        int after = isIn ? ChildrenTouching(node, ref item.Span) : 0;
        for (int i = 0; (before | after) != 0; i++, before >>= 1, after >>= 1)
            if (((before | after) & 1) != 0)
                Update(node.Children[i], item, ref old, (before & 1) != 0, (after & 1) != 0);
        if (node.Count <= cellLimit) Merge(node);
    }

    void Link(Node leaf, Item item)
    {
        if (spareEntries == null)
            for (int end = 2 * entriesMade + 64; entriesMade < end; entriesMade++)
                spareEntries = new Entry { Next = spareEntries };
        Entry entry = spareEntries;
        spareEntries = entry.Next;
        entry.Item = item;
        entry.Next = leaf.Entries;
        leaf.Entries = entry;
    }

    Item Unlink(Node leaf, Item item)
    {
        Entry first = leaf.Entries, entry = first;
        while (entry.Item != item) entry = entry.Next;
        entry.Item = first.Item; // The order does not matter, so it is the first entry that goes.
        leaf.Entries = first.Next;
        first.Next = spareEntries;
        spareEntries = first;
        return item;
    }

    void Split(Node node)
    {
        if (spareChildren.Count == 0)
            for (int end = 2 * childrenMade + 8; childrenMade < end; childrenMade++)
                spareChildren.Push(Array.ConvertAll(new Node[ChildCount], _ => new Node()));
        node.Children = spareChildren.Pop();
        for (int i = 0; i < ChildCount; i++)
        {
            long upper = (i * (1L | 1L << StepBits | 1L << 2 * StepBits)) & EachAxis;
            Place(node.Children[i], node.Min + upper * (Steps / 2 >> node.Depth), node.Depth + 1);
        }
        while (node.Entries != null)
        {
            Item item = Unlink(node, node.Entries.Item);
            for (int i = 0, children = ChildrenTouching(node, ref item.Span); children != 0; i++, children >>= 1)
                if ((children & 1) != 0) Update(node.Children[i], item, ref item.Span, false, true);
        }
    }

    // The children are leaves, since none counts more objects than its parent.
    void Merge(Node node)
    {
        for (int i = 0; i < ChildCount; i++)
            for (Node child = node.Children[i]; child.Entries != null;)
            {
                Item item = Unlink(child, child.Entries.Item);
                if (AxesAtLeast(item.Span.Min, node.Middle) == i) Link(node, item);
            }
        spareChildren.Push(node.Children);
        node.Children = null;
    }

    void Empty(Node node)
    {
        node.Count = 0;
        while (node.Entries != null) Unlink(node, node.Entries.Item);
        if (node.Children == null) return;
        foreach (Node child in node.Children) Empty(child);
        Merge(node);
    }

    // ---- Searches ----

    void ListLeaves(Node node, List<Cell> cells)
    {
        if (node.Children == null) cells.Add(new Cell { Box = BoxOf(node, false), Depth = node.Depth });
        else foreach (Node child in node.Children) ListLeaves(child, cells);
    }

    void FindPairs(Node node, List<int> pairs)
    {
        if (node.Children != null)
            foreach (Node child in node.Children) FindPairs(child, pairs);
        for (Entry first = node.Entries; first != null; first = first.Next)
            for (Entry second = first.Next; second != null; second = second.Next)
            {
                Item a = first.Item, b = second.Item;
                if (((a.Span.Max | SpareBits) - b.Span.Min & (b.Span.Max | SpareBits) - a.Span.Min & SpareBits) != SpareBits) continue;
                // Two objects may share several leaves. They are a pair in the one where their overlap starts.
                if ((AxesAtLeast(a.Span.Min, node.Min) | AxesAtLeast(b.Span.Min, node.Min)) != AllAxes) continue;
                if ((a.Partners & b.LayerBit) == 0 || !a.Box.Touches(ref b.Box)) continue;
                pairs.Add(a.Id);
                pairs.Add(b.Id);
            }
    }

    void Search(Node node, ref Box box, ref Span span, List<int> ids, uint mask)
    {
        if (node.Children != null)
            for (int i = 0, children = ChildrenTouching(node, ref span); children != 0; i++, children >>= 1)
                if ((children & 1) != 0) Search(node.Children[i], ref box, ref span, ids, mask);
        for (Entry entry = node.Entries; entry != null; entry = entry.Next)
        {
            Item item = entry.Item;
            if (((span.Max | SpareBits) - item.Span.Min & (item.Span.Max | SpareBits) - span.Min & SpareBits) != SpareBits) continue;
            if ((AxesAtLeast(span.Min, node.Min) | AxesAtLeast(item.Span.Min, node.Min)) != AllAxes) continue;
            if ((item.LayerBit & mask) != 0 && item.Box.Touches(ref box)) ids.Add(item.Id);
        }
    }

    void SearchRay(Node node, ref Point from, ref Point to, uint mask)
    {
        double enter = 0;
        if (!node.Reach.IsHit(ref from, ref to, ref enter)) return;
        if (node.Children != null)
            foreach (Node child in node.Children) SearchRay(child, ref from, ref to, mask);
        for (Entry entry = node.Entries; entry != null; entry = entry.Next)
        {
            Item item = entry.Item;
            if (item.LastSearch == searchNumber || (item.LayerBit & mask) == 0) continue;
            item.LastSearch = searchNumber;
            enter = 0;
            if (item.Box.IsHit(ref from, ref to, ref enter)) hits.Offer(enter, item.Id);
        }
    }

    void SearchNearest(Node node, ref Point point, long steps, uint mask)
    {
        if (node.Reach.SquaredDistanceTo(ref point) > hits.Cutoff) return;
        // The nearest child goes first, so that its hits rule out most of the others.
        if (node.Children != null)
            for (int i = 0, nearest = AxesAtLeast(steps, node.Middle); i < ChildCount; i++)
                SearchNearest(node.Children[i ^ nearest], ref point, steps, mask);
        for (Entry entry = node.Entries; entry != null; entry = entry.Next)
        {
            Item item = entry.Item;
            if (item.LastSearch == searchNumber || (item.LayerBit & mask) == 0) continue;
            item.LastSearch = searchNumber;
            double squared = item.Box.SquaredDistanceTo(ref point);
            if (squared <= hits.Cutoff) hits.Offer(squared, item.Id);
        }
    }

    // The best hits of a search so far, in a heap with the worst on top. List.Sort would allocate in Mono.
    sealed class Hits
    {
        double[] distances = new double[64];
        int[] ids = new int[64];
        int limit;
        public int Count;
        public double Cutoff; // Nothing farther than this can be kept.

        public void Reset(int mostHits)
        {
            limit = mostHits;
            Count = 0;
            Cutoff = double.PositiveInfinity;
        }

        public void Offer(double distance, int id)
        {
            if (Count == limit)
            {
                if (!IsWorse(0, distance, id)) return;
                RemoveWorst();
            }
            if (Count == ids.Length)
            {
                Array.Resize(ref distances, 2 * Count);
                Array.Resize(ref ids, 2 * Count);
            }
            int at = Count++;
            for (; at > 0 && !IsWorse((at - 1) / 2, distance, id); at = (at - 1) / 2)
                Put(at, distances[(at - 1) / 2], ids[(at - 1) / 2]);
            Put(at, distance, id);
            if (Count == limit) Cutoff = distances[0];
        }

        public int MoveTo(List<int> list)
        {
            list.Clear();
            for (; Count > 0; RemoveWorst()) list.Add(ids[0]);
            list.Reverse();
            return list.Count;
        }

        void RemoveWorst()
        {
            int at = 0, last = --Count;
            for (int child = 1; child < last; at = child, child = 2 * at + 1)
            {
                if (IsWorse(child + 1, distances[child], ids[child])) child++;
                if (!IsWorse(child, distances[last], ids[last])) break;
                Put(at, distances[child], ids[child]);
            }
            Put(at, distances[last], ids[last]);
        }

        bool IsWorse(int at, double distance, int id) =>
            distances[at] > distance || (distances[at] == distance && ids[at] > id);

        void Put(int at, double distance, int id) { distances[at] = distance; ids[at] = id; }
    }

    // ---- Geometry ----

    // Narrows the part of a ray from `enter` to `leave` to where it is between min and max on one axis.
    // It divides, because a rounded reciprocal would miss some boxes that the ray only touches.
    static bool Clip(double min, double max, double from, double delta, ref double enter, ref double leave)
    {
        if (delta == 0) return min <= from && from <= max;
        double near = ((delta > 0 ? min : max) - from) / delta, far = ((delta > 0 ? max : min) - from) / delta;
        if (near > enter) enter = near;
        if (far < leave) leave = far;
        return enter <= leave;
    }

    static double SquaredGap(double min, double max, double at) =>
        at < min ? (min - at) * (min - at) : at > max ? (at - max) * (at - max) : 0;

#if BROADPHASE_3D
    const int Dimensions = 3;

    /// <summary>A place in the world. Its coordinates must be finite.</summary>
    public struct Point
    {
        public double X, Y, Z;

        public Point(double x, double y, double z) { X = x; Y = y; Z = z; }

        internal void Check()
        {
            if (X * 0 + Y * 0 + Z * 0 != 0) throw new ArgumentException("A point must be finite.");
        }
    }

    /// <summary>A box along the axes, with its faces included. It may be flat or infinite.</summary>
    public struct Box
    {
        public double MinX, MinY, MinZ, MaxX, MaxY, MaxZ;

        public Box(double minX, double minY, double minZ, double maxX, double maxY, double maxZ)
        {
            MinX = minX; MinY = minY; MinZ = minZ; MaxX = maxX; MaxY = maxY; MaxZ = maxZ;
        }

        /// <summary>The box of a sphere.</summary>
        public static Box Around(Point at, double radius) =>
            new Box(at.X - radius, at.Y - radius, at.Z - radius, at.X + radius, at.Y + radius, at.Z + radius);

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY && MinZ <= MaxZ))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

        internal double LongestSide => Math.Max(MaxX - MinX, Math.Max(MaxY - MinY, MaxZ - MinZ));

        internal bool Touches(ref Box other) => MinX <= other.MaxX && other.MinX <= MaxX
            && MinY <= other.MaxY && other.MinY <= MaxY && MinZ <= other.MaxZ && other.MinZ <= MaxZ;

        internal double SquaredDistanceTo(ref Point at) =>
            SquaredGap(MinX, MaxX, at.X) + SquaredGap(MinY, MaxY, at.Y) + SquaredGap(MinZ, MaxZ, at.Z);

        internal bool IsHit(ref Point from, ref Point to, ref double enter)
        {
            double leave = 1;
            return Clip(MinX, MaxX, from.X, to.X - from.X, ref enter, ref leave)
                && Clip(MinY, MaxY, from.Y, to.Y - from.Y, ref enter, ref leave)
                && Clip(MinZ, MaxZ, from.Z, to.Z - from.Z, ref enter, ref leave);
        }
    }

    Span SpanOf(ref Box box) => new Span
    {
        Min = StepOf(box.MinX - world.MinX) | StepOf(box.MinY - world.MinY) << AxisBits
            | StepOf(box.MinZ - world.MinZ) << 2 * AxisBits,
        Max = StepOf(box.MaxX - world.MinX) | StepOf(box.MaxY - world.MinY) << AxisBits
            | StepOf(box.MaxZ - world.MinZ) << 2 * AxisBits,
    };

    Box BoxOf(Node node, bool isReach) => new Box(
        Edge(node, 0, -1, world.MinX, isReach), Edge(node, 1, -1, world.MinY, isReach),
        Edge(node, 2, -1, world.MinZ, isReach), Edge(node, 0, 1, world.MinX, isReach),
        Edge(node, 1, 1, world.MinY, isReach), Edge(node, 2, 1, world.MinZ, isReach));
#else
    const int Dimensions = 2;

    /// <summary>A place in the world. Its coordinates must be finite.</summary>
    public struct Point
    {
        public double X, Y;

        public Point(double x, double y) { X = x; Y = y; }

        internal void Check()
        {
            if (X * 0 + Y * 0 != 0) throw new ArgumentException("A point must be finite.");
        }
    }

    /// <summary>A box along the axes, with its edges included. It may be flat or infinite.</summary>
    public struct Box
    {
        public double MinX, MinY, MaxX, MaxY;

        public Box(double minX, double minY, double maxX, double maxY)
        {
            MinX = minX; MinY = minY; MaxX = maxX; MaxY = maxY;
        }

        /// <summary>The box of a circle.</summary>
        public static Box Around(Point at, double radius) =>
            new Box(at.X - radius, at.Y - radius, at.X + radius, at.Y + radius);

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

        internal double LongestSide => Math.Max(MaxX - MinX, MaxY - MinY);

        internal bool Touches(ref Box other) =>
            MinX <= other.MaxX && other.MinX <= MaxX && MinY <= other.MaxY && other.MinY <= MaxY;

        internal double SquaredDistanceTo(ref Point at) =>
            SquaredGap(MinX, MaxX, at.X) + SquaredGap(MinY, MaxY, at.Y);

        internal bool IsHit(ref Point from, ref Point to, ref double enter)
        {
            double leave = 1;
            return Clip(MinX, MaxX, from.X, to.X - from.X, ref enter, ref leave)
                && Clip(MinY, MaxY, from.Y, to.Y - from.Y, ref enter, ref leave);
        }
    }

    Span SpanOf(ref Box box) => new Span
    {
        Min = StepOf(box.MinX - world.MinX) | StepOf(box.MinY - world.MinY) << AxisBits,
        Max = StepOf(box.MaxX - world.MinX) | StepOf(box.MaxY - world.MinY) << AxisBits,
    };

    Box BoxOf(Node node, bool isReach) => new Box(
        Edge(node, 0, -1, world.MinX, isReach), Edge(node, 1, -1, world.MinY, isReach),
        Edge(node, 0, 1, world.MinX, isReach), Edge(node, 1, 1, world.MinY, isReach));
#endif
}
