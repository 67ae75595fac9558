// Carries out each line of scenario.txt on the drop-in that it is compiled with, and writes a line for each
// to answers.txt. A 3D drop-in needs -define:BROADPHASE_3D.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

static class Play
{
    static readonly Broadphase Grid = new Broadphase();
    static readonly List<int> Ids = new List<int>();
    static Queue<string> words;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        File.WriteAllLines("answers.txt", File.ReadLines("scenario.txt").Select(AnswerOrRefusal));
    }

    static string AnswerOrRefusal(string line)
    {
        words = new Queue<string>(line.Split(' '));
        try
        {
            return Answer(words.Dequeue());
        }
        catch (ArgumentException)
        {
            return "refused";
        }
    }

    static string Answer(string call)
    {
        switch (call)
        {
            case "insert":
                int id = Integer(), layer = Integer();
                Grid.Insert(id, Box(), layer);
                return "ok";
            case "move": Grid.Move(Integer(), Box()); return "ok";
            case "remove": Grid.Remove(Integer()); return "ok";
            case "clear": Grid.Clear(); return "ok";
            case "has": return Grid.Has(Integer()) ? "1" : "0";
            case "pairs": return WithIds(Grid.FindPairs(Ids));
            case "cells": return Cells();
            default: return WithIds(Search(call, words.Dequeue()));
        }
    }

    static int Search(string call, string mask)
    {
        bool hasMask = mask != "all";
        if (call == "query")
            return hasMask ? Grid.Query(Box(), Ids, uint.Parse(mask)) : Grid.Query(Box(), Ids);
        if (call == "ray")
        {
            Broadphase.Point from = Point(), to = Point();
            return hasMask ? Grid.QueryRay(from, to, Ids, uint.Parse(mask)) : Grid.QueryRay(from, to, Ids);
        }
        if (call != "nearest") throw new InvalidDataException("there is no call named " + call);
        int count = Integer();
        double range = Number();
        return hasMask ? Grid.QueryNearest(Point(), count, Ids, range, uint.Parse(mask))
            : Grid.QueryNearest(Point(), count, Ids, range);
    }

    static string WithIds(int count) => string.Join(" ", new[] { count }.Concat(Ids));

    // This goes through reflection, because the hash has no such call.
    static string Cells()
    {
        var cells = (IList)typeof(Broadphase).GetMethod("Cells").Invoke(Grid, null);
        return cells.Count + string.Concat(cells.Cast<object>().Select(cell => " " + Field(cell, "Depth")
            + string.Concat(Numbers((Broadphase.Box)Field(cell, "Box")).Select(number => $" {number:G17}"))));
    }

    static object Field(object owner, string name) => owner.GetType().GetField(name).GetValue(owner);

    // C# itself would refuse a number that is no int, so -1 stands for one.
    static int Integer()
    {
        int value;
        return int.TryParse(words.Dequeue(), out value) ? value : -1;
    }

    static double Number() => double.Parse(words.Dequeue().Replace("inf", "Infinity").Replace("nan", "NaN"));

#if BROADPHASE_3D
    static Broadphase.Point Point() => new Broadphase.Point(Number(), Number(), Number());
    static Broadphase.Box Box() =>
        new Broadphase.Box(Number(), Number(), Number(), Number(), Number(), Number());
    static double[] Numbers(Broadphase.Box box) =>
        new[] { box.MinX, box.MinY, box.MinZ, box.MaxX, box.MaxY, box.MaxZ };
#else
    static Broadphase.Point Point() => new Broadphase.Point(Number(), Number());
    static Broadphase.Box Box() => new Broadphase.Box(Number(), Number(), Number(), Number());
    static double[] Numbers(Broadphase.Box box) => new[] { box.MinX, box.MinY, box.MaxX, box.MaxY };
#endif
}
