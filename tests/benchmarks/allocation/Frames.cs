// Prints the bytes that a drop-in allocates in a cycle of steady frames, and then those of a cycle with one
// more object. The arguments are a seed and the upkeep. The frames are those of frames.mjs.
using System;
using System.Collections.Generic;

sealed class Frames
{
    const int Objects = 1000;
    const int FramesInCycle = 60;
    const int Searches = 20;

    readonly Broadphase.Point[,] points = new Broadphase.Point[FramesInCycle, Objects];
    readonly Broadphase.Box[,] boxes = new Broadphase.Box[FramesInCycle, Objects];
    readonly Broadphase grid = new Broadphase();
    readonly List<int> ids = new List<int>();
    readonly List<int> pairs = new List<int>();
    readonly bool rebuilds;

    Frames(Random random, bool rebuilds)
    {
        this.rebuilds = rebuilds;
        Func<double, double, double> between = (low, high) => low + (high - low) * random.NextDouble();
        for (int id = 0; id < Objects; id++)
        {
            double[] offset = { between(-600, 600), between(-600, 600), between(-600, 600) };
            double side = id == 0 ? 3000 : between(2, id % 50 == 0 ? 200 : 12);
            for (int frame = 0; frame < FramesInCycle; frame++)
            {
                double spread = 0.7 + 0.3 * Math.Cos(2 * Math.PI * frame / FramesInCycle);
                double x = 512 + offset[0] * spread, y = 512 + offset[1] * spread;
#if BROADPHASE_3D
                double z = 512 + offset[2] * spread;
                points[frame, id] = new Broadphase.Point(x, y, z);
                boxes[frame, id] = new Broadphase.Box(x, y, z, x + side, y + side, z + side);
#else
                points[frame, id] = new Broadphase.Point(x, y);
                boxes[frame, id] = new Broadphase.Box(x, y, x + side, y + side);
#endif
            }
        }
    }

    void PlayFrame(int frame)
    {
        if (rebuilds) grid.Clear();
        for (int id = frame; id < Objects; id += FramesInCycle)
            if (grid.Has(id)) grid.Remove(id);
        for (int id = 0; id < Objects; id++)
        {
            if (grid.Has(id)) grid.Move(id, boxes[frame, id]);
            else grid.Insert(id, boxes[frame, id]);
        }
        grid.FindPairs(pairs);
        for (int id = 0; id < Searches; id++)
        {
            grid.Query(boxes[frame, id], ids);
            grid.Query(boxes[frame, 50 * id], ids, 1);
            grid.QueryRay(points[frame, id], points[frame, id + 1], ids);
            grid.QueryNearest(points[frame, id], 8, ids);
            grid.QueryNearest(points[frame, id], 100, ids, 90.5, 1);
        }
    }

    long BytesOfCycle(bool makesObject)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < FramesInCycle; frame++) PlayFrame(frame);
        if (makesObject) GC.KeepAlive(new object());
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main(string[] args)
    {
        var frames = new Frames(new Random(int.Parse(args[0])), args[1] == "rebuild");
        for (int cycle = 0; cycle < 20; cycle++) frames.BytesOfCycle(false);
        Console.WriteLine("{0} {1}", frames.BytesOfCycle(false), frames.BytesOfCycle(true));
    }
}
