// Replays a job through a C# adapter, which is compiled with this file. The manual's page "Harnesses"
// describes the job file and the result file. This is C# 6.

namespace Gridtune
{
    // In here, these come before any classes of the same names that the game has.
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Runtime.InteropServices;
    using System.Text;

    interface IPlayer
    {
        List<int> Found { get; }
        /// <summary>False if the clock passes the deadline first.</summary>
        bool Play(double[] step, double deadline);
    }

    /// <summary>The objects and the structure of one lap.</summary>
    sealed class Player<T> : IPlayer
    {
        readonly Func<object> create;
        readonly bool unwraps;
        readonly List<T> copied = new List<T>();
        readonly Shape area = new Shape();
        Shape[] objects = new Shape[1024];
        Adapter<T> adapter;

        public Player(Func<object> create, bool unwraps) { this.create = create; this.unwraps = unwraps; }
        public List<int> Found { get; } = new List<int>();

        public bool Play(double[] step, double deadline)
        {
            Found.Clear();
            for (int at = 0, done = 1; at < step.Length; done++)
            {
                int code = (int)step[at++];
                switch (code)
                {
                    case 0: adapter = (Adapter<T>)create(); break;
                    case 1: adapter.Clear(); break;
                    case 2: adapter.Finish(); break;
                    case 3: adapter.Insert(objects[(int)step[at++]]); break;
                    case 4: adapter.Remove(objects[(int)step[at++]]); break;
                    case 5: adapter.Move(objects[(int)step[at++]]); break;
                    case 6:
                        Shape shape = objects[(int)step[at++]];
                        Test(adapter.Query(shape), shape);
                        break;
                    case 7:
                        int id = (int)step[at++];
                        if (id == objects.Length) Array.Resize(ref objects, 2 * id);
                        objects[id] = new Shape { Id = id, Layer = (int)step[at++] };
                        break;
                    case 8: objects[(int)step[at]].Place(step, at + 1); at += 8; break;
                    case 12: area.Layer = (int)step[at++]; break;
                    case 13: TestPairs(ListOf(adapter.Pairs())); break;
                    default:
                        area.Item = null;
                        area.Place(step, at);
                        at = Search(code, step, at + 7);
                        break;
                }
                if ((done & 127) == 0 && Harness.Milliseconds() > deadline) return false;
            }
            return true;
        }

        int Search(int code, double[] step, int at)
        {
            if (code == 9)
            {
                Test(adapter.Query(area), area);
                return at;
            }
            if (code == 10)
            {
                Test(adapter.Ray(PointAt(step, at), PointAt(step, at + 3)), area);
                return at + 6;
            }
            Test(adapter.Nearest(PointAt(step, at), (int)step[at + 3], step[at + 4]), area);
            return at + 5;
        }

        static Point PointAt(double[] step, int at) =>
            new Point { X = step[at], Y = step[at + 1], Z = step[at + 2] };

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        Shape ObjectOf(int id) => ((uint)id < (uint)objects.Length ? objects[id] : null) ?? Refuse(id);

        static Shape Refuse(int id)
        {
            throw new InvalidOperationException($"a candidate has the id {id}, which no object has");
        }

        // A loop over an interface would allocate, and would cost more than the test of the boxes.
        List<T> ListOf(IEnumerable<T> candidates)
        {
            var list = candidates as List<T>;
            if (list != null) return list;
            if (candidates == null) throw new InvalidOperationException("a search returned null");
            copied.Clear();
            copied.AddRange(candidates);
            return copied;
        }

        // The three lists are one, cast beforehand to each type of candidate that needs no Unwrap.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        Shape CandidateAt(int i, List<T> list, List<Shape> shapes, List<int> ids) =>
            !unwraps && shapes != null ? shapes[i]
                : ObjectOf(!unwraps && ids != null ? ids[i] : adapter.Unwrap(list[i]));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static bool Touch(Shape a, Shape b) => a.MinX <= b.MaxX && b.MinX <= a.MaxX && a.MinY <= b.MaxY
            && b.MinY <= a.MaxY && a.MinZ <= b.MaxZ && b.MinZ <= a.MaxZ;

        void Test(IEnumerable<T> candidates, Shape box)
        {
            List<T> list = ListOf(candidates);
            var shapes = list as List<Shape>;
            var ids = list as List<int>;
            for (int i = 0, count = list.Count; i < count; i++)
            {
                Shape other = CandidateAt(i, list, shapes, ids);
                if (Touch(other, box)) Found.Add(other.Id);
            }
            Found.Add(-1);
        }

        void TestPairs(List<T> list)
        {
            if (list.Count % 2 != 0)
                throw new InvalidOperationException(
                    $"Pairs returned an odd number of candidates ({list.Count}), but each pair needs two");
            var shapes = list as List<Shape>;
            var ids = list as List<int>;
            for (int i = 0, count = list.Count; i < count; i += 2)
            {
                Shape a = CandidateAt(i, list, shapes, ids), b = CandidateAt(i + 1, list, shapes, ids);
                if (!Touch(a, b)) continue;
                Found.Add(a.Id);
                Found.Add(b.Id);
            }
            Found.Add(-1);
        }
    }

    static class Harness
    {
        // BindingFlags.DoNotWrapExceptions, which Mono obeys but does not always name.
        const BindingFlags Unwrapped = (BindingFlags)0x02000000;
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        static BinaryReader job;
        static StreamWriter result;

        // The process's CPU time in microseconds. .NET's own measure of it has steps of 10 ms.
        [DllImport("libc", EntryPoint = "clock")]
        static extern IntPtr Clock();
        internal static double Milliseconds() => (long)Clock() / 1000.0;

        static int ReadCount() => (int)job.ReadDouble();
        static string ReadText() => Encoding.UTF8.GetString(job.ReadBytes(ReadCount()));

        static double[] ReadNumbers(int count)
        {
            var numbers = new double[count];
            Buffer.BlockCopy(job.ReadBytes(8 * count), 0, numbers, 0, 8 * count);
            return numbers;
        }

        static object ReadValue()
        {
            int kind = ReadCount();
            return kind == 0 ? job.ReadDouble() : kind == 1 ? ReadText() : (object)(ReadCount() == 1);
        }

        // A double, a string or a bool. Going through text keeps 0.1f as 0.1.
        static object Plain(object value)
        {
            if (value is bool || value is double) return value;
            string text = Convert.ToString(value, Invariant);
            return value is string || value is Enum ? text : (object)double.Parse(text, Invariant);
        }

        static string Describe(object value)
        {
            if (value is bool) return (bool)value ? "flag true" : "flag false";
            return value is string ? "word " + value : "number " + ((double)value).ToString("R", Invariant);
        }

        static Type CandidateOf(Type type)
        {
            if (type == null) return null;
            bool isBase = type.IsGenericType && type.GetGenericTypeDefinition() == typeof(Adapter<>);
            return isBase ? type.GetGenericArguments()[0] : CandidateOf(type.BaseType);
        }

        static bool Overrides(Type type, string name) => type.GetMethods().Any(method => method.Name == name
            && method.DeclaringType.Namespace != "Gridtune"
            && method.GetBaseDefinition().DeclaringType.Namespace == "Gridtune");

        static void PlayLap(IPlayer player, double[][] steps)
        {
            double[] plays = ReadNumbers(3 * ReadCount());
            int repeatFrom = 3 * ReadCount();
            double least = job.ReadDouble(), repeatUntil = -1;
            for (int at = 0; at < plays.Length;)
            {
                double start = Milliseconds();
                if (at == repeatFrom && repeatUntil < 0) repeatUntil = start + least;
                if (!player.Play(steps[(int)plays[at]], start + plays[at + 1]))
                {
                    result.WriteLine("over");
                    GC.Collect();
                    return;
                }
                double taken = Milliseconds() - start;
                result.WriteLine("played " + taken.ToString("R", Invariant));
                if (plays[at + 2] > 0)
                    result.WriteLine("found " + string.Join(" ", player.Found));
                at += 3;
                if (at == plays.Length && Milliseconds() < repeatUntil) at = repeatFrom;
            }
        }

        static Dictionary<string, object> Declare(Type type)
        {
            var declared = new Dictionary<string, object>();
            var tables = type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)
                .Where(field => field.FieldType == typeof(Parameters));
            foreach (var row in tables.SelectMany(field => ((Parameters)field.GetValue(null)).Rows))
            {
                declared[row.Item1] = Plain(row.Item2);
                result.WriteLine("parameter " + row.Item1);
                result.WriteLine("value " + Describe(Plain(row.Item2)));
                foreach (object value in row.Item3) result.WriteLine("sweep " + Describe(Plain(value)));
            }
            return declared;
        }

        static void Replay(Type type, ConstructorInfo constructor)
        {
            Dictionary<string, object> declared = Declare(type);
            ReadText();  // The adapter's path.
            ReadCount(); // The dimensions.
            var world = new Shape();
            world.Place(ReadNumbers(7), 0);
            double[][] steps = new double[ReadCount()][];
            for (int i = 0; i < steps.Length; i++) steps[i] = ReadNumbers(ReadCount());
            var calls = new[] { "Remove", "Move", "Clear", "Finish", "Ray", "Nearest", "Pairs" }
                .Where(name => Overrides(type, name));
            string done = "done" + string.Concat(calls.Select(name => " " + name.ToLowerInvariant()));
            Type player = typeof(Player<>).MakeGenericType(CandidateOf(type));
            result.WriteLine("ready");

            for (int laps = ReadCount(); laps > 0; laps--)
            {
                var setting = new Setting { Values = new Dictionary<string, object>(declared) };
                for (int values = ReadCount(); values > 0; values--) setting.Values[ReadText()] = ReadValue();
                object[] arguments = { setting, world };
                Func<object> create = () => constructor.Invoke(Unwrapped, null, arguments, null);
                PlayLap((IPlayer)Activator.CreateInstance(player, create, Overrides(type, "Unwrap")), steps);
                result.WriteLine(done);
            }
        }

        static void Main()
        {
            CultureInfo.CurrentCulture = Invariant;
            job = new BinaryReader(File.OpenRead(Environment.GetEnvironmentVariable("GRIDTUNE_JOB")));
            result = File.AppendText(Environment.GetEnvironmentVariable("GRIDTUNE_RESULT"));
            result.AutoFlush = true;
            string runtime = RuntimeInformation.FrameworkDescription;
            result.WriteLine("runtime " + runtime.Split('(')[0].Trim());

            Type[] types = typeof(Harness).Assembly.GetTypes()
                .Where(type => !type.IsAbstract && CandidateOf(type) != null).ToArray();
            ConstructorInfo constructor =
                types.Length == 1 ? types[0].GetConstructor(new[] { typeof(Setting), typeof(Shape) }) : null;
            if (constructor == null)
            {
                Console.Error.WriteLine("Error: exactly one class must derive from Gridtune.Adapter<T>, "
                    + "with a public constructor that takes a Gridtune.Setting and a Gridtune.Shape");
                Environment.Exit(1);
            }
            Replay(types[0], constructor);
            Environment.Exit(0);
        }
    }
}
