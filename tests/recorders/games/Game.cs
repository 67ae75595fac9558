// Makes the calls that script.txt lists. tests/recorders/script.hpp describes it.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;

internal static class Game
{
    private static GridtuneRecorder recorder;

    private static void Main()
    {
        Console.WriteLine(1.5);
        foreach (string line in File.ReadAllText("script.txt").Split('\x1E'))
        {
            try
            {
                Play(line.Split('\x1F'));
            }
            catch (IOException error)
            {
                Console.Error.WriteLine("caught " + error.Message);
                if (recorder == null)
                    return;
            }
        }
    }

    private static void Play(string[] fields)
    {
        string text = fields[1], layer = fields[2];
        var n = new List<double>();
        for (int i = 3; i + 1 < fields.Length; i += 2)
            n.Add(long.Parse(fields[i]) * Math.Pow(2, int.Parse(fields[i + 1])));

        switch (fields[0])
        {
            case "open": recorder = new GridtuneRecorder(text); break;
            case "limit": recorder = new GridtuneRecorder(text, (int)n[0], (long)n[1]); break;
            case "numbered": recorder.Circle((int)n[0], 0, 0, 1); break;
            case "circle": recorder.Circle(text, n[0], n[1], n[2], layer); break;
            case "box": recorder.Box(text, n[0], n[1], n[2], n[3], layer); break;
            case "sphere": recorder.Sphere(text, n[0], n[1], n[2], n[3], layer); break;
            case "box3": recorder.Box3(text, n[0], n[1], n[2], n[3], n[4], n[5], layer); break;
            case "passiveCircle": recorder.PassiveCircle(text, n[0], n[1], n[2], layer); break;
            case "passiveBox": recorder.PassiveBox(text, n[0], n[1], n[2], n[3], layer); break;
            case "passiveSphere": recorder.PassiveSphere(text, n[0], n[1], n[2], n[3], layer); break;
            case "passiveBox3": recorder.PassiveBox3(text, n[0], n[1], n[2], n[3], n[4], n[5], layer); break;
            case "queryPoint": recorder.QueryPoint(n[0], n[1], layer, text); break;
            case "queryCircle": recorder.QueryCircle(n[0], n[1], n[2], layer, text); break;
            case "queryBox": recorder.QueryBox(n[0], n[1], n[2], n[3], layer, text); break;
            case "queryRay": recorder.QueryRay(n[0], n[1], n[2], n[3], layer, text); break;
            case "queryFirstHit": recorder.QueryFirstHit(n[0], n[1], n[2], n[3], layer, text); break;
            case "queryNearest": recorder.QueryNearest(n[0], n[1], (int)n[2], n[3], layer, text); break;
            case "queryPoint3": recorder.QueryPoint3(n[0], n[1], n[2], layer, text); break;
            case "querySphere": recorder.QuerySphere(n[0], n[1], n[2], n[3], layer, text); break;
            case "queryBox3": recorder.QueryBox3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text); break;
            case "queryRay3": recorder.QueryRay3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text); break;
            case "queryFirstHit3":
                recorder.QueryFirstHit3(n[0], n[1], n[2], n[3], n[4], n[5], layer, text); break;
            case "queryNearest3":
                recorder.QueryNearest3(n[0], n[1], n[2], (int)n[3], n[4], layer, text); break;
            case "queryWithDefaults": recorder.QueryNearest(n[0], n[1]); break;
            case "end": recorder.EndFrame(); break;
            case "close": recorder.Close(); Console.WriteLine("closed"); break;
            case "crash": Process.GetCurrentProcess().Kill(); break;
        }
    }
}
