// A spatial hash: a broadphase that finds the objects whose boxes touch. It is C# 6 and uses no engine's
// types, so it works in Unity, Godot and MonoGame. It comes from gridtune under the MIT licence, and is
// yours to keep and change.

using System;
using System.Collections.Generic;

/// <summary>
/// Keeps each object in every cell that its box touches, in a grid that has no bounds. Touching counts.
/// A search clears the list that it is given, and reports each object or pair once. Nothing is allocated
/// once the pools and your lists have grown. A bad argument throws an ArgumentException and changes
/// nothing. Use it from one thread at a time, even for searches.
/// </summary>
public sealed class Broadphase
{
    // gridtune: begin scene
    public const double DefaultCellSize = 64;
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

    /// <summary>Makes an empty hash, whose cells have sides of this length.</summary>
    public Broadphase(double cellSize = DefaultCellSize)
    {
        if (!(cellSize > 0) || double.IsInfinity(cellSize))
            throw new ArgumentException($"The cell size is {cellSize}, but must be finite and above 0.");
        this.cellSize = cellSize;
    }

    /// <summary>Tells whether an object is stored.</summary>
    public bool Has(int id) => (uint)id < (uint)itemOfId.Length && itemOfId[id] != null;

    /// <summary>Stores an object, under an id that is not in use.</summary>
    public void Insert(int id, Box box, int layer = 0)
    {
        box.Check();
        Item item = NewItem(id, layer);
        item.Box = box;
        FindCells(ref box, out item.Cells);
        Link(item);
    }

    /// <summary>Gives a stored object another box.</summary>
    public void Move(int id, Box box)
    {
        box.Check();
        Item item = Stored(id);
        item.Box = box;
        Block cells;
        FindCells(ref box, out cells);
        if (cells.SameAs(ref item.Cells)) return;
        Unlink(item);
        item.Cells = cells;
        Link(item);
    }

    /// <summary>Forgets a stored object.</summary>
    public void Remove(int id)
    {
        Item item = Stored(id);
        Unlink(item);
        Swap(item, --itemCount);
        itemOfId[id] = null;
    }

    /// <summary>Forgets all objects, and keeps the memory for the next ones.</summary>
    public void Clear()
    {
        for (int i = 0; i < itemCount; i++)
        {
            itemOfId[items[i].Id] = null;
            for (Entry entry = items[i].Entries; entry != null; entry = entry.NextOfItem)
            {
                buckets[BucketOf(entry.Key)].First = null;
                entry.Next = spareEntries;
                spareEntries = entry;
            }
        }
        itemCount = largeCount = 0;
    }

    /// <summary>
    /// Lists the pairs whose boxes touch and whose layers collide, as a0, b0, a1, b1 and so on, and returns
    /// the number of pairs. It leaves out pairs of two passive layers.
    /// </summary>
    public int FindPairs(List<int> pairs)
    {
        pairs.Clear();
        for (int i = 0; i < itemCount; i++)
        {
            Item item = items[i];
            if (i < largeCount)
                for (int j = i + 1; j < itemCount; j++)
                    if ((item.Partners & items[j].LayerBit) != 0 && item.Box.Touches(ref items[j].Box))
                        AddPair(item, items[j], pairs);
            // Here and in Search, & in place of && saves branches that the processor cannot predict.
            for (Entry a = item.Entries; a != null; a = a.NextOfItem)
                for (Entry b = a.Next; b != null; b = b.Next)
                    if (a.Key == b.Key & (a.Starts | b.Starts) == AllAxes
                        & (item.Partners & b.Item.LayerBit) != 0 & item.Box.Touches(ref b.Item.Box))
                        AddPair(item, b.Item, pairs);
        }
        return pairs.Count / 2;
    }

    /// <summary>Lists the objects whose boxes touch the box, in no order, and returns their number.</summary>
    public int Query(Box box, List<int> ids, uint mask = AllLayers)
    {
        box.Check();
        ids.Clear();
        for (int i = 0, found = Search(ref box, mask); i < found; i++) ids.Add(candidates[i]);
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
        var ray = new Ray { From = from, To = to, Mask = mask };
        double cellCount = 1;
        for (int axis = 0; axis < Dimensions; axis++)
        {
            cellCount += Math.Abs(to[axis] - from[axis]) / cellSize;
            ray.Slack += (Math.Abs(from[axis]) + Math.Abs(to[axis])) * 1e-14;
        }
        StartHits(int.MaxValue, 1);
        // Testing every object is quicker than visiting more cells than there are objects.
        bool scans = cellCount > itemCount || ray.Slack > cellSize;
        for (int i = 0; i < (scans ? itemCount : largeCount); i++) TestRay(items[i], ref ray);
        if (!scans) Walk(ref ray, axis: 0, key: 0, enter: 0, leave: 1);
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
        // The area grows until it holds enough objects, and then until no nearer one can be outside it.
        double radius = Math.Min(cellSize / 2, range);
        for (double cellCount = 1; ; cellCount *= 1 << Dimensions)
        {
            Box area = Box.Around(point, radius * 1.000001); // The margin is for rounding.
            int found = count > 0 ? Search(ref area, mask) : 0;
            StartHits(count, range * range * (1 + 4e-16)); // Squaring may round a root down.
            for (int i = 0; i < found; i++)
                AddHit(itemOfId[candidates[i]].Box.SquaredDistanceTo(ref point), candidates[i]);
            SortAndTrimHits();
            double needed = Math.Min(Math.Sqrt(cutoff), range);
            if (needed <= radius || count == 0) break;
            radius = hitCount < count && cellCount < itemCount ? Math.Min(2 * radius, range) : needed;
        }
        return ListHits(ids);
    }

    // ---- Objects ----

    sealed class Item
    {
        public Box Box;
        public Block Cells;
        public Entry Entries;
        public int Id, Index;
        public uint LayerBit, Partners; // Partners are the layers that it makes pairs with.
        public long LastSearch;
    }

    Item[] itemOfId = new Item[0];
    Item[] items = new Item[0]; // The large ones, then the other stored ones, and then spares.
    int largeCount, itemCount;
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

    void Swap(Item item, int index)
    {
        Item other = items[index];
        items[other.Index = item.Index] = other;
        items[item.Index = index] = item;
    }

    // ---- Cells ----

    // An object of more cells than this is large. It is in no cell, and every search tests it.
    const int MostCells = 1024;
    // A cell's key has this many bits for each axis. Cells that are far apart can share a key, which is
    // harmless, because the boxes are tested too.
    const int AxisBits = 64 / Dimensions;
    const int AllAxes = (1 << Dimensions) - 1;

    // One object in one cell. A cell is only the entries that have its key, so an empty one takes no memory.
    sealed class Entry
    {
        public long Key;
        // A bit for each axis along which this is the object's first cell. Two objects may share several
        // cells, but only in the first of those do their bits cover all the axes.
        public int Starts;
        public Item Item;
        public Entry Next, NextOfItem; // Next is in the same bucket, or among the spares.
    }

    // A store into an array of Entry itself would have its type checked each time.
    struct Bucket { public Entry First; }

    readonly double cellSize;
    Bucket[] buckets = new Bucket[64];
    int bucketShift = 64 - 6;
    Entry spareEntries;

    // Fibonacci hashing: the top bits of the product depend on all the bits of the key.
    int BucketOf(long key) => (int)(unchecked((ulong)key * 0x9E3779B97F4A7C15) >> bucketShift);
    Entry FirstEntry(long key) => buckets[BucketOf(key)].First;

    long CellOf(double coordinate)
    {
        double exact = coordinate / cellSize;
        if (exact < -2e18 || exact > 2e18) return (long)2e18 * Math.Sign(exact); // Widths must fit a long.
        long cell = (long)exact;
        return cell > exact ? cell - 1 : cell;
    }

    void Link(Item item)
    {
        item.Entries = null;
        if (item.Cells.Count > MostCells)
        {
            Swap(item, largeCount++);
            return;
        }
        for (int row = 0, starts; row < item.Cells.Rows; row++)
        {
            long key = item.Cells.RowKey(row, out starts);
            for (int column = 0; column < item.Cells.Columns; column++)
            {
                if (spareEntries == null) Grow();
                Entry entry = spareEntries;
                spareEntries = entry.Next;
                entry.Key = unchecked(key + column);
                entry.Starts = column == 0 ? starts | 1 : starts;
                entry.Item = item;
                entry.NextOfItem = item.Entries;
                item.Entries = entry;
                AddToBucket(entry);
            }
        }
    }

    void AddToBucket(Entry entry)
    {
        int bucket = BucketOf(entry.Key);
        entry.Next = buckets[bucket].First;
        buckets[bucket].First = entry;
    }

    void Unlink(Item item)
    {
        if (item.Index < largeCount) Swap(item, --largeCount);
        for (Entry entry = item.Entries; entry != null; entry = entry.NextOfItem)
        {
            int bucket = BucketOf(entry.Key);
            Entry before = buckets[bucket].First;
            if (before == entry) buckets[bucket].First = entry.Next;
            else
            {
                while (before.Next != entry) before = before.Next;
                before.Next = entry.Next;
            }
            entry.Next = spareEntries;
            spareEntries = entry;
        }
    }

    // Doubles the buckets and the entries. With two buckets for each entry, few cells share a bucket.
    void Grow()
    {
        buckets = new Bucket[2 * buckets.Length];
        bucketShift--;
        for (int i = 0; i < itemCount; i++)
            for (Entry entry = items[i].Entries; entry != null; entry = entry.NextOfItem) AddToBucket(entry);
        for (int i = 0; i < buckets.Length / 4; i++) spareEntries = new Entry { Next = spareEntries };
    }

    // ---- Searches ----

    static void AddPair(Item a, Item b, List<int> pairs)
    {
        pairs.Add(a.Id);
        pairs.Add(b.Id);
    }

    // Puts the ids of the objects that touch the box in `candidates`, and returns their number. A box of
    // more cells than there are objects tests the objects instead.
    int Search(ref Box box, uint mask)
    {
        Block cells;
        FindCells(ref box, out cells);
        bool scans = cells.Count > itemCount;
        int found = 0;
        for (int i = 0; i < (scans ? itemCount : largeCount); i++)
            if ((items[i].LayerBit & mask) != 0 && items[i].Box.Touches(ref box))
                candidates[found++] = items[i].Id;
        if (scans) return found;
        long search = ++searchNumber;
        for (int row = 0, starts; row < cells.Rows; row++)
            for (long column = 0, key = cells.RowKey(row, out starts); column < cells.Columns; column++)
                for (Entry entry = FirstEntry(unchecked(key + column)); entry != null; entry = entry.Next)
                {
                    Item item = entry.Item;
                    candidates[found] = item.Id;
                    found += item.LastSearch != search & (item.LayerBit & mask) != 0
                        & item.Box.Touches(ref box) ? 1 : 0;
                    item.LastSearch = search;
                }
        return found;
    }

    struct Ray
    {
        public Point From, To;
        public uint Mask;
        public double Slack; // More than any rounding error, so that a ray misses no cell that it grazes.
    }

    // Visits the cells along the part of the ray from `enter` to `leave`. It cuts that part into one slice
    // for each cell along this axis, and then cuts each slice along the next axis.
    void Walk(ref Ray ray, int axis, long key, double enter, double leave)
    {
        double from = ray.From[axis], delta = ray.To[axis] - from;
        long first = CellOf(from + delta * (delta < 0 ? leave : enter) - ray.Slack);
        long last = CellOf(from + delta * (delta < 0 ? enter : leave) + ray.Slack);
        for (long cell = first; cell <= last; cell++)
        {
            long cellKey = unchecked(key + (cell << axis * AxisBits));
            double start = enter, end = leave;
            double min = cell * cellSize - ray.Slack, max = (cell + 1) * cellSize + ray.Slack;
            if (axis == Dimensions - 1)
                for (Entry entry = FirstEntry(cellKey); entry != null; entry = entry.Next)
                    TestRay(entry.Item, ref ray);
            else if (Clip(min, max, from, delta, ref start, ref end))
                Walk(ref ray, axis + 1, cellKey, start, end);
        }
    }

    void TestRay(Item item, ref Ray ray)
    {
        if (item.LastSearch == searchNumber || (item.LayerBit & ray.Mask) == 0) return;
        item.LastSearch = searchNumber;
        double enter;
        if (item.Box.IsHit(ref ray.From, ref ray.To, out enter)) AddHit(enter, item.Id);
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

        internal double this[int axis] => axis == 0 ? X : axis == 1 ? Y : Z;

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

        internal static Box Around(Point at, double radius) =>
            new Box(at.X - radius, at.Y - radius, at.Z - radius, at.X + radius, at.Y + radius, at.Z + radius);

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY && MinZ <= MaxZ))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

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

    // The cells that a box touches, as rows along x.
    struct Block
    {
        public long FirstKey, Columns, Height, Depth;

        public long Rows => Height * Depth;
        public double Count => (double)Columns * Height * Depth;

        public bool SameAs(ref Block other) => FirstKey == other.FirstKey && Columns == other.Columns
            && Height == other.Height && Depth == other.Depth;

        public long RowKey(int row, out int starts)
        {
            long y = row % (int)Height, z = row / (int)Height;
            starts = (y == 0 ? 2 : 0) | (z == 0 ? 4 : 0);
            return unchecked(FirstKey + (y << AxisBits) + (z << 2 * AxisBits));
        }
    }

    void FindCells(ref Box box, out Block cells)
    {
        long x = CellOf(box.MinX), y = CellOf(box.MinY), z = CellOf(box.MinZ);
        cells.FirstKey = unchecked(x + (y << AxisBits) + (z << 2 * AxisBits));
        cells.Columns = CellOf(box.MaxX) - x + 1;
        cells.Height = CellOf(box.MaxY) - y + 1;
        cells.Depth = CellOf(box.MaxZ) - z + 1;
    }
#else
    const int Dimensions = 2;

    /// <summary>A place in the world. Its coordinates must be finite.</summary>
    public struct Point
    {
        public double X, Y;

        public Point(double x, double y) { X = x; Y = y; }

        internal double this[int axis] => axis == 0 ? X : Y;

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

        internal static Box Around(Point at, double radius) =>
            new Box(at.X - radius, at.Y - radius, at.X + radius, at.Y + radius);

        internal void Check()
        {
            if (!(MinX <= MaxX && MinY <= MaxY))
                throw new ArgumentException("A box may have no NaN, and no minimum above its maximum.");
        }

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

    // The cells that a box touches.
    struct Block
    {
        public long FirstKey, Columns, Rows;

        public double Count => (double)Columns * Rows;

        public bool SameAs(ref Block other) =>
            FirstKey == other.FirstKey && Columns == other.Columns && Rows == other.Rows;

        public long RowKey(int row, out int starts)
        {
            starts = row == 0 ? 2 : 0;
            return unchecked(FirstKey + ((long)row << AxisBits));
        }
    }

    void FindCells(ref Box box, out Block cells)
    {
        long x = CellOf(box.MinX), y = CellOf(box.MinY);
        cells.FirstKey = unchecked(x + (y << AxisBits));
        cells.Columns = CellOf(box.MaxX) - x + 1;
        cells.Rows = CellOf(box.MaxY) - y + 1;
    }
#endif
}
