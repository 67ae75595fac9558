using System;
using System.Collections.Generic;

/// <summary>The game's spatial hash. An item is in the bucket of each cell under its box.</summary>
public sealed class SpatialHash<T>
{
    private readonly List<T>[] buckets;
    private readonly List<T> found = new List<T>();
    private readonly double cellsPerUnit;

    /// <param name="bucketCount">A power of two.</param>
    public SpatialHash(double cellSize, int bucketCount)
    {
        cellsPerUnit = 1 / cellSize;
        buckets = new List<T>[bucketCount];
        for (int index = 0; index < bucketCount; index++)
            buckets[index] = new List<T>();
    }

    public void Clear()
    {
        foreach (List<T> bucket in buckets)
            bucket.Clear();
    }

    public void Add(T item, double x, double y, double radius)
    {
        int left = CellOf(x - radius), right = CellOf(x + radius), bottom = CellOf(y + radius);
        for (int row = CellOf(y - radius); row <= bottom; row++)
            for (int column = left; column <= right; column++)
                BucketOf(column, row).Add(item);
    }

    /// <summary>An item may come several times. The next call reuses the list.</summary>
    public List<T> Near(double x, double y, double radius)
    {
        found.Clear();
        int left = CellOf(x - radius), right = CellOf(x + radius), bottom = CellOf(y + radius);
        for (int row = CellOf(y - radius); row <= bottom; row++)
            for (int column = left; column <= right; column++)
                found.AddRange(BucketOf(column, row));
        return found;
    }

    private int CellOf(double coordinate) => (int)Math.Floor(coordinate * cellsPerUnit);

    private List<T> BucketOf(int column, int row) =>
        buckets[((column * 73856093) ^ (row * 19349663)) & (buckets.Length - 1)];
}
