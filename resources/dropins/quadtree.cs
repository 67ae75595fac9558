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
        Update(Descend(ref item.Span, ref item.Span, 1), item, ref item.Span, false, true);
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
        if ((changes & (Steps - (Steps >> maxDepth)) * EachAxis) == 0) return;
        Update(Descend(ref old, ref item.Span, 0), item, ref old, true, true);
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
        StartHits(int.MaxValue, 1);
        Box bounds = Box.Around(from, to, step); // The margin is for rounding.
        Span span = SpanOf(ref bounds);
        SearchRay(root, ref from, ref to, ref span, mask);
        return ListHits(ids);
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
        StartHits(count, range * range * (1 + 4e-16)); // Squaring may round a root down.
        Box spot = Box.Around(point, point, 0);
        if (count > 0) SearchNearest(root, ref point, SpanOf(ref spot).Min, mask);
        return ListHits(ids);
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
        public long LastSearch;
    }

    Item[] itemOfId = new Item[0];
    Item[] items = new Item[0]; // The stored ones, and then spares.
    int itemCount;
    int[] candidates = new int[0]; // Scratch for a search, with room for every item and one more.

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
            candidates = new int[items.Length + 1];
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
    const int ChildCount = 1 << Dimensions;

    // A box on the lattice, with both ends included.
    struct Span
    {
        public long Min, Max;

        // An object counts toward a split only while it touches at most 2 cells along each axis. Otherwise a
        // few large boxes on one spot would split everything under them.
        public bool CountsAt(int depth)
        {
            long cellBits = (Steps - (Steps >> depth)) * EachAxis;
            return (((Max & cellBits) - (Min & cellBits)) & (cellBits << 1)) == 0;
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

    // Each spare bit that survives the subtraction is shifted down to its axis's bit of the index.
    static int NearestChild(Node node, long steps)
    {
        long upper = (steps + SpareBits - node.Middle) & SpareBits;
        return (int)((upper >> StepBits | upper >> 2 * StepBits | upper >> 3 * StepBits) & (ChildCount - 1));
    }

    // Where a node starts (side -1) or ends (side 1) on one axis. Its reach is a step wider against rounding,
    // and has no end at the border of the root.
    double Edge(Node node, int axis, int side, double origin, bool isReach)
    {
        long line = (node.Min >> axis * AxisBits) % Steps + (side > 0 ? Steps >> node.Depth : 0);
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
    Node[] spareChildren; // A spare set's first node has the next set as its children.
    Entry spareEntries;
    int childrenMade, entriesMade;

    void Place(Node node, long min, int depth)
    {
        node.Min = min;
        node.Middle = min + (Steps / 2 >> depth) * EachAxis;
        node.Depth = depth;
        node.Count = 0;
        node.Children = null;
        node.Reach = BoxOf(node, true);
    }

    // A bit for each child that the span touches.
    static int ChildrenTouching(Node node, ref Span span)
    {
        int first = NearestChild(node, span.Min), last = NearestChild(node, span.Max);
        int children = 1 << first, both = first ^ last; // Each axis with both halves doubles the children.
        children |= children << (both & 1);
        children |= children << (both & 2);
        return children | children << (both & 4);
    }

    // Returns the smallest node that holds both spans, and adds to the counts above it.
    Node Descend(ref Span a, ref Span b, int added)
    {
        long spread = (a.Min ^ a.Max) | (a.Min ^ b.Min) | (a.Min ^ b.Max);
        Node node = root;
        for (long half = SpareBits / 2; node.Children != null && (spread & half) == 0; half >>= 1)
        {
            node.Count += added;
            node = node.Children[NearestChild(node, a.Min)];
        }
        return node;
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

    void Unlink(Node leaf, Item item)
    {
        Entry first = leaf.Entries, entry = first;
        while (entry.Item != item) entry = entry.Next;
        entry.Item = first.Item; // The order does not matter, so it is the first entry that goes.
        leaf.Entries = first.Next;
        first.Next = spareEntries;
        spareEntries = first;
    }

    void Split(Node node)
    {
        if (spareChildren == null)
            for (int end = 2 * childrenMade + 8; childrenMade < end; childrenMade++)
                Recycle(Array.ConvertAll(new Node[ChildCount], _ => new Node()));
        node.Children = spareChildren;
        spareChildren = spareChildren[0].Children;
        for (int i = 0; i < ChildCount; i++)
        {
            long upper = (i * (1L | 1L << StepBits | 1L << 2 * StepBits)) & EachAxis; // Bit n to axis n.
            Place(node.Children[i], node.Min + upper * (Steps / 2 >> node.Depth), node.Depth + 1);
        }
        while (node.Entries != null)
        {
            Item item = node.Entries.Item;
            Unlink(node, item);
            for (int i = 0, touched = ChildrenTouching(node, ref item.Span); touched > 0; i++, touched >>= 1)
                if ((touched & 1) != 0) Update(node.Children[i], item, ref item.Span, false, true);
        }
    }

    // The children are leaves, since none counts more objects than its parent. An object that is in several
    // is taken from the first.
    void Merge(Node node)
    {
        for (int i = 0; i < ChildCount; i++)
            for (Node child = node.Children[i]; child.Entries != null;)
            {
                Item item = child.Entries.Item;
                Unlink(child, item);
                if (NearestChild(node, item.Span.Min) == i) Link(node, item);
            }
        Recycle(node.Children);
        node.Children = null;
    }

    void Recycle(Node[] children)
    {
        children[0].Children = spareChildren;
        spareChildren = children;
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

    // Puts the items that may touch the span in `candidates`, from this entry on, and returns their number.
    // Two spans may share several leaves, so it takes only an overlap that starts in this one. It has no
    // `if`, since the processor could not predict one.
    int Sift(Node leaf, Entry entry, ref Span span)
    {
        // Each sum keeps an axis's spare bit if its comparison holds on that axis.
        long max = SpareBits + span.Max, lessMin = SpareBits - span.Min, lessCorner = SpareBits - leaf.Min;
        long starts = span.Min + lessCorner;
        int count = 0;
        for (; entry != null; entry = entry.Next)
        {
            Item item = entry.Item;
            long holds = (max - item.Span.Min) & (item.Span.Max + lessMin)
                & (starts | (item.Span.Min + lessCorner));
            candidates[count] = item.Index;
            count += (holds & SpareBits) == SpareBits ? 1 : 0;
        }
        return count;
    }

    void FindPairs(Node node, List<int> pairs)
    {
        if (node.Children != null)
            foreach (Node child in node.Children) FindPairs(child, pairs);
        for (Entry entry = node.Entries; entry != null; entry = entry.Next)
            for (int i = 0, count = Sift(node, entry.Next, ref entry.Item.Span); i < count; i++)
            {
                Item a = entry.Item, b = items[candidates[i]];
                if ((a.Partners & b.LayerBit) == 0 || !a.Box.Touches(ref b.Box)) continue;
                pairs.Add(a.Id);
                pairs.Add(b.Id);
            }
    }

    void Search(Node node, ref Box box, ref Span span, List<int> ids, uint mask)
    {
        if (node.Children == null)
            for (int i = 0, count = Sift(node, node.Entries, ref span); i < count; i++)
            {
                Item item = items[candidates[i]];
                if ((item.LayerBit & mask) != 0 && item.Box.Touches(ref box)) ids.Add(item.Id);
            }
        else
            for (int i = 0, touched = ChildrenTouching(node, ref span); touched > 0; i++, touched >>= 1)
                if ((touched & 1) != 0) Search(node.Children[i], ref box, ref span, ids, mask);
    }

    void SearchRay(Node node, ref Point from, ref Point to, ref Span span, uint mask)
    {
        double enter;
        if (!node.Reach.IsHit(ref from, ref to, out enter)) return;
        if (node.Children == null)
            // Sifting as if in the root takes every overlap, since the first may be in a leaf off the ray.
            for (int i = 0, count = Sift(root, node.Entries, ref span); i < count; i++)
            {
                Item item = items[candidates[i]];
                if (item.LastSearch == searchNumber || (item.LayerBit & mask) == 0) continue;
                item.LastSearch = searchNumber;
                if (item.Box.IsHit(ref from, ref to, out enter)) AddHit(enter, item.Id);
            }
        else
            for (int i = 0, touched = ChildrenTouching(node, ref span); touched > 0; i++, touched >>= 1)
                if ((touched & 1) != 0) SearchRay(node.Children[i], ref from, ref to, ref span, mask);
    }

    void SearchNearest(Node node, ref Point point, long steps, uint mask)
    {
        if (node.Reach.SquaredDistanceTo(ref point) > cutoff) return;
        // The nearest child goes first, so that its hits rule out most of the others.
        if (node.Children != null)
            for (int i = 0, nearest = NearestChild(node, steps); i < ChildCount; i++)
                SearchNearest(node.Children[i ^ nearest], ref point, steps, mask);
        for (Entry entry = node.Entries; entry != null; entry = entry.Next)
        {
            Item item = entry.Item;
            if (item.LastSearch == searchNumber || (item.LayerBit & mask) == 0) continue;
            item.LastSearch = searchNumber;
            double squared = item.Box.SquaredDistanceTo(ref point);
            if (squared <= cutoff) AddHit(squared, item.Id);
        }
    }

    // ---- The hits of a ray or of a nearest search ----

    struct Hit
    {
        public double Distance; // The fraction of a ray, or the square of a length.
        public int Id;

        public bool IsAfter(ref Hit other) =>
            Distance > other.Distance || (Distance == other.Distance && Id > other.Id);
    }

    Hit[] hits = new Hit[64];
    int hitCount, hitLimit;
    double cutoff;     // Nothing farther than this can be among the results.
    long searchNumber; // An item notes this, so that a search tests it in only one of its cells.

    void StartHits(int limit, double farthest)
    {
        searchNumber++;
        hitCount = 0;
        hitLimit = limit;
        cutoff = farthest;
    }

    void AddHit(double distance, int id)
    {
        if (distance > cutoff) return;
        if (hitCount == hits.Length) Array.Resize(ref hits, 2 * hitCount);
        hits[hitCount++] = new Hit { Distance = distance, Id = id };
        if (hitCount == hitLimit || hitCount / 2 == hitLimit) SortAndTrimHits();
    }

    // This is a Shell sort, because Array.Sort and List.Sort allocate in Mono.
    void SortAndTrimHits()
    {
        int gap = 1;
        while (gap < hitCount / 9) gap = 3 * gap + 1;
        for (; gap > 0; gap /= 3)
            for (int i = gap; i < hitCount; i++)
            {
                Hit hit = hits[i];
                int at = i;
                for (; at >= gap && hits[at - gap].IsAfter(ref hit); at -= gap) hits[at] = hits[at - gap];
                hits[at] = hit;
            }
        hitCount = Math.Min(hitCount, hitLimit);
        if (hitCount == hitLimit && hitCount > 0) cutoff = hits[hitCount - 1].Distance;
    }

    int ListHits(List<int> ids)
    {
        SortAndTrimHits();
        ids.Clear();
        for (int i = 0; i < hitCount; i++) ids.Add(hits[i].Id);
        return hitCount;
    }

    // ---- Geometry ----

    // Narrows the part of a ray from `enter` to `leave` to where it is between min and max on one axis.
    // It divides, because a rounded reciprocal would miss some boxes that the ray only touches.
    static bool Clip(double min, double max, double from, double delta, ref double enter, ref double leave)
    {
        if (delta == 0) return min <= from && from <= max;
        double near = ((delta > 0 ? min : max) - from) / delta;
        double far = ((delta > 0 ? max : min) - from) / delta;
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
            if (double.IsNaN(X * 0 + Y * 0 + Z * 0)) throw new ArgumentException("A point must be finite.");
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

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY && MinZ <= MaxZ))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

        internal static Box Around(Point a, Point b, double margin) => new Box(
            Math.Min(a.X, b.X) - margin, Math.Min(a.Y, b.Y) - margin, Math.Min(a.Z, b.Z) - margin,
            Math.Max(a.X, b.X) + margin, Math.Max(a.Y, b.Y) + margin, Math.Max(a.Z, b.Z) + margin);

        internal double LongestSide => Math.Max(MaxX - MinX, Math.Max(MaxY - MinY, MaxZ - MinZ));

        // With && there would be more branches that the processor cannot predict.
        internal bool Touches(ref Box other) => MinX <= other.MaxX & other.MinX <= MaxX
            & MinY <= other.MaxY & other.MinY <= MaxY & MinZ <= other.MaxZ & other.MinZ <= MaxZ;

        internal double SquaredDistanceTo(ref Point at) =>
            SquaredGap(MinX, MaxX, at.X) + SquaredGap(MinY, MaxY, at.Y) + SquaredGap(MinZ, MaxZ, at.Z);

        internal bool IsHit(ref Point from, ref Point to, out double enter)
        {
            enter = 0;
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
            if (double.IsNaN(X * 0 + Y * 0)) throw new ArgumentException("A point must be finite.");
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

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

        internal static Box Around(Point a, Point b, double margin) => new Box(
            Math.Min(a.X, b.X) - margin, Math.Min(a.Y, b.Y) - margin,
            Math.Max(a.X, b.X) + margin, Math.Max(a.Y, b.Y) + margin);

        internal double LongestSide => Math.Max(MaxX - MinX, MaxY - MinY);

        // With && there would be more branches that the processor cannot predict.
        internal bool Touches(ref Box other) =>
            MinX <= other.MaxX & other.MinX <= MaxX & MinY <= other.MaxY & other.MinY <= MaxY;

        internal double SquaredDistanceTo(ref Point at) =>
            SquaredGap(MinX, MaxX, at.X) + SquaredGap(MinY, MaxY, at.Y);

        internal bool IsHit(ref Point from, ref Point to, out double enter)
        {
            enter = 0;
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
