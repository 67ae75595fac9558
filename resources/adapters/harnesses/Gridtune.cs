// What a C# adapter is given. harness.cs calls the adapter. This is C# 6.

namespace Gridtune
{
    // In here, these come before any classes of the same names that the game has.
    using System;
    using System.Collections;
    using System.Collections.Generic;

    public struct Point
    {
        public double X, Y, Z;
    }

    /// <summary>An object, an area or the world. X, Y and Z are its centre.</summary>
    public sealed class Shape
    {
        public double MinX, MinY, MaxX, MaxY, MinZ, MaxZ, X, Y, Z, Width, Height, Depth;
        /// <summary>0 unless it is round.</summary>
        public double Radius;
        public int Id = -1;
        /// <summary>The index of its layer in the scene.</summary>
        public int Layer;
        /// <summary>The adapter's to use.</summary>
        public object Item;

        internal void Place(double[] numbers, int at)
        {
            MinX = numbers[at]; MinY = numbers[at + 1]; MinZ = numbers[at + 2];
            MaxX = numbers[at + 3]; MaxY = numbers[at + 4]; MaxZ = numbers[at + 5];
            Radius = numbers[at + 6];
            X = (MinX + MaxX) / 2; Y = (MinY + MaxY) / 2; Z = (MinZ + MaxZ) / 2;
            Width = MaxX - MinX; Height = MaxY - MinY; Depth = MaxZ - MinZ;
        }
    }

    /// <summary>An adapter declares these in a static field. Values are numbers, strings or bools.</summary>
    public sealed class Parameters : IEnumerable
    {
        internal readonly List<Tuple<string, object, IEnumerable>> Rows =
            new List<Tuple<string, object, IEnumerable>>();

        public void Add(string name, object value, IEnumerable sweep = null) =>
            Rows.Add(Tuple.Create(name, value, sweep ?? new object[0]));
        public IEnumerator GetEnumerator() => Rows.GetEnumerator();
    }

    /// <summary>A value for each declared parameter.</summary>
    public sealed class Setting
    {
        internal Dictionary<string, object> Values;

        public double Number(string name) => Find<double>(name, "number");
        public int Integer(string name) => (int)Number(name);
        public string Word(string name) => Find<string>(name, "word");
        public bool Flag(string name) => Find<bool>(name, "flag");

        T Find<T>(string name, string kind)
        {
            object value;
            if (Values.TryGetValue(name, out value) && value is T) return (T)value;
            throw new ArgumentException($"the adapter declares no {kind} named {name}");
        }
    }

    /// <summary>
    /// The base of an adapter, whose constructor takes a Setting and the world. Its candidates are Shapes,
    /// ids, or anything that Unwrap gives the id of. A function that it does not override is never called.
    /// </summary>
    public abstract class Adapter<TCandidate>
    {
        public abstract void Insert(Shape shape);
        public abstract IEnumerable<TCandidate> Query(Shape area);
        public virtual void Remove(Shape shape) { }
        public virtual void Move(Shape shape) { }
        public virtual void Clear() { }
        public virtual void Finish() { }
        public virtual IEnumerable<TCandidate> Ray(Point from, Point to) => null;
        public virtual IEnumerable<TCandidate> Nearest(Point point, int count, double range) => null;
        /// <summary>Candidates for all the pairs of stored objects, as a0, b0, a1, b1 and so on.</summary>
        public virtual IEnumerable<TCandidate> Pairs() => null;
        public virtual int Unwrap(TCandidate candidate)
        {
            throw new NotImplementedException("override Unwrap, since a candidate is no Shape or int");
        }
    }
}
