// Grains of dust that drift in clouds. Each goes into a spatial hash in every frame, and each queries it.
// tests/libraries/games/programs.js describes the arguments. A setting is CELL_SIZE BUCKETS.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;

internal sealed class Grain
{
    public double X, Y, Radius, SpeedX, SpeedY, HomeX, HomeY, Heat;
    public long LastQuery; // The one that last tested it.

    public bool Touches(Grain other)
    {
        double dx = X - other.X, dy = Y - other.Y, reach = Radius + other.Radius;
        return dx * dx + dy * dy <= reach * reach;
    }
}

internal sealed class Dust
{
    private const double Side = 3000, Pull = 0.0001;
    private const int Clouds = 10, GrainsInCloud = 250;

    private readonly List<Grain> grains = new List<Grain>();
    private readonly SpatialHash<Grain> hash;
    private readonly Random random;
    private long queries;

    public Dust(int seed, double cellSize = 128, int buckets = 1024)
    {
        random = new Random(seed);
        hash = new SpatialHash<Grain>(cellSize, buckets);
        for (int cloud = 0; cloud < Clouds; cloud++)
        {
            double x = Between(400, Side - 400), y = Between(400, Side - 400);
            for (int count = 0; count < GrainsInCloud; count++)
                grains.Add(NewGrain(x, y));
        }
    }

    /// <summary>Plays one frame, and returns the number of hits.</summary>
    public int Play(GridtuneRecorder recorder = null)
    {
        hash.Clear();
        foreach (Grain grain in grains)
        {
            grain.X += grain.SpeedX += Pull * (grain.HomeX - grain.X);
            grain.Y += grain.SpeedY += Pull * (grain.HomeY - grain.Y);
            hash.Add(grain, grain.X, grain.Y, grain.Radius);
            recorder?.Circle(grain, grain.X, grain.Y, grain.Radius);
        }
        int hits = 0;
        foreach (Grain grain in grains)
            hits += Rub(grain);
        return hits;
    }

    private int Rub(Grain grain)
    {
        int hits = 0;
        grain.LastQuery = ++queries;
        foreach (Grain other in hash.Near(grain.X, grain.Y, grain.Radius))
        {
            if (other.LastQuery != queries && grain.Touches(other))
                hits++;
            other.LastQuery = queries;
        }
        grain.Heat = 0.9 * grain.Heat + hits;
        return hits;
    }

    // A speed of 2 swings a grain by 200, so a cloud keeps its size.
    private Grain NewGrain(double homeX, double homeY) => new Grain
    {
        HomeX = homeX,
        HomeY = homeY,
        X = homeX + Between(-200, 200),
        Y = homeY + Between(-200, 200),
        SpeedX = Between(-2, 2),
        SpeedY = Between(-2, 2),
        Radius = Between(2, 6),
    };

    private double Between(double low, double high) => low + (high - low) * random.NextDouble();
}

internal static class Program
{
    private static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        int seed = int.Parse(args[0]);
        if (args[1] == "record")
            Record(new Dust(seed), args[2], int.Parse(args[3]));
        else
            for (int at = 2; at < args.Length; at += 3)
                Lap(new Dust(seed, double.Parse(args[at + 1]), int.Parse(args[at + 2])),
                    double.Parse(args[at]));
    }

    private static void Record(Dust game, string path, int frames)
    {
        using (var recorder = new GridtuneRecorder(path))
            for (int frame = 0; frame < frames; frame++)
            {
                game.Play(recorder);
                recorder.EndFrame();
            }
    }

    private static void Lap(Dust game, double duration)
    {
        int hits = game.Play(), frames = 0;
        GC.Collect();
        Stopwatch clock = Stopwatch.StartNew();
        for (; clock.Elapsed.TotalMilliseconds < duration; frames++)
            game.Play();
        Console.WriteLine($"lap {clock.Elapsed.TotalMilliseconds / frames} {hits}");
    }
}
