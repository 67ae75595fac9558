// Records a game's colliders and queries for gridtune. Needs C# 6 and no engine. In a Unity MonoBehaviour:
//
//     GridtuneRecorder recorder;
//     void OnEnable() => recorder = new GridtuneRecorder(Application.persistentDataPath + "/recording.csv");
//     void OnDisable() => recorder.Close();
//     void FixedUpdate()
//     {
//         // Positions are centres. An id is text, a number, or the object itself.
//         // There is also Circle, and in 3D Sphere and Box3.
//         foreach (Collider2D c in Resources.FindObjectsOfTypeAll<Collider2D>())
//             if (c.isActiveAndEnabled)
//                 recorder.Box(c, c.bounds.center.x, c.bounds.center.y, c.bounds.size.x, c.bounds.size.y,
//                     LayerMask.LayerToName(c.gameObject.layer));
//         // Those are stored, and query with their own shapes. PassiveBox and its like are only stored.
//         // Record any other search where the game makes it, with an optional layer and owner:
//         recorder.QueryRay(transform.position.x, transform.position.y, 0, 0, "sight");
//         recorder.EndFrame();
//     }
//
// It stops after 1,800 frames or 200 MB, or at Close(). A failure to write stops it too, and throws once.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;

public sealed class GridtuneRecorder : IDisposable
{
    private const double Unlimited = 1e30; // Games write no range as infinity, or as the largest float.
    private static readonly char[] NumberCharacters = "0123456789.,eE+- \t\n".ToCharArray();

    private readonly FileStream file;
    private readonly MemoryStream rows = new MemoryStream(); // Of the frame in progress.
    private readonly ConditionalWeakTable<object, string> objectNames =
        new ConditionalWeakTable<object, string>();
    private readonly Dictionary<object, string> structNames = new Dictionary<object, string>();
    private readonly int maxFrames;
    private readonly long maxBytes;
    private long bytesWritten;
    private int frame;
    private long nameCount;

    public GridtuneRecorder(string path, int maxFrames = 1800, long maxBytes = 200000000)
    {
        this.maxFrames = maxFrames;
        this.maxBytes = maxBytes;
        // With no buffer, a write fails at once, and not again on closing.
        file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read, bufferSize: 1);
        Append("frame,id,layer,query,x,y,z,radius,w,h,d,to_x,to_y,to_z,k\n");
        WriteRows();
    }

    // Objects that are stored, and query with their own shapes.

    public void Circle(object id, double x, double y, double radius, string layer = "") =>
        Sphere(id, x, y, 0, radius, layer);

    public void Box(object id, double x, double y, double width, double height, string layer = "") =>
        Box3(id, x, y, 0, width, height, 0, layer);

    public void Sphere(object id, double x, double y, double z, double radius, string layer = "") =>
        Add(id, layer, "self", x, y, z, radius);

    public void Box3(object id, double x, double y, double z, double width, double height, double depth,
        string layer = "") =>
        Add(id, layer, "self", x, y, z, null, width, height, depth);

    // Objects that are stored, and never query.

    public void PassiveCircle(object id, double x, double y, double radius, string layer = "") =>
        PassiveSphere(id, x, y, 0, radius, layer);

    public void PassiveBox(object id, double x, double y, double width, double height, string layer = "") =>
        PassiveBox3(id, x, y, 0, width, height, 0, layer);

    public void PassiveSphere(object id, double x, double y, double z, double radius, string layer = "") =>
        Add(id, layer, "", x, y, z, radius);

    public void PassiveBox3(object id, double x, double y, double z, double width, double height,
        double depth, string layer = "") =>
        Add(id, layer, "", x, y, z, null, width, height, depth);

    // Queries. Each finds the layers that collide with its own, and never the object whose id is `owner`.

    public void QueryPoint(double x, double y, string layer = "", object owner = null) =>
        QueryPoint3(x, y, 0, layer, owner);

    public void QueryCircle(double x, double y, double radius, string layer = "", object owner = null) =>
        QuerySphere(x, y, 0, radius, layer, owner);

    public void QueryBox(double x, double y, double width, double height, string layer = "",
        object owner = null) =>
        QueryBox3(x, y, 0, width, height, 0, layer, owner);

    public void QueryRay(double x, double y, double toX, double toY, string layer = "",
        object owner = null) =>
        QueryRay3(x, y, 0, toX, toY, 0, layer, owner);

    public void QueryFirstHit(double x, double y, double toX, double toY, string layer = "",
        object owner = null) =>
        QueryFirstHit3(x, y, 0, toX, toY, 0, layer, owner);

    public void QueryNearest(double x, double y, int count = 1, double range = double.PositiveInfinity,
        string layer = "", object owner = null) =>
        QueryNearest3(x, y, 0, count, range, layer, owner);

    public void QueryPoint3(double x, double y, double z, string layer = "", object owner = null) =>
        Add(owner, layer, "overlap", x, y, z);

    public void QuerySphere(double x, double y, double z, double radius, string layer = "",
        object owner = null) =>
        Add(owner, layer, "overlap", x, y, z, radius);

    public void QueryBox3(double x, double y, double z, double width, double height, double depth,
        string layer = "", object owner = null) =>
        Add(owner, layer, "overlap", x, y, z, null, width, height, depth);

    public void QueryRay3(double x, double y, double z, double toX, double toY, double toZ,
        string layer = "", object owner = null) =>
        Add(owner, layer, "ray", x, y, z, toX: toX, toY: toY, toZ: toZ);

    public void QueryFirstHit3(double x, double y, double z, double toX, double toY, double toZ,
        string layer = "", object owner = null) =>
        Add(owner, layer, "first", x, y, z, toX: toX, toY: toY, toZ: toZ);

    public void QueryNearest3(double x, double y, double z, int count = 1,
        double range = double.PositiveInfinity, string layer = "", object owner = null) =>
        Add(owner, layer, "nearest", x, y, z, range >= Unlimited ? (double?)null : range, count: count);

    /// <summary>
    /// Writes the frame whole, so that a game that is killed leaves a good file. An empty one does not count.
    /// </summary>
    public void EndFrame()
    {
        if (!file.CanWrite || rows.Length == 0)
            return;
        WriteRows();
        if (++frame >= maxFrames)
            Stop();
    }

    /// <summary>Ends the frame and the recording.</summary>
    public void Close()
    {
        EndFrame();
        Stop();
    }

    void IDisposable.Dispose() => Close();

    // In quotes, and with the apostrophe that keeps a spreadsheet from running it. gridtune removes both.
    private static string Field(object value)
    {
        string text = string.Format(CultureInfo.InvariantCulture, "{0}", value);
        string bare = text.TrimStart('\'');
        bool isFormula = bare.Length > 0 &&
            ("=+@\t".IndexOf(bare[0]) >= 0 || (bare[0] == '-' && bare.Trim(NumberCharacters).Length > 0));
        return (isFormula ? "\"'" : "\"") + text.Replace("\"", "\"\"") + "\"";
    }

    // Anything but text or a number is numbered, since ToString may give many the same text. An object goes
    // by its identity and is not kept alive. A struct, such as an entity's handle, goes by its value.
    private object NameOf(object id)
    {
        if (id == null || id is IConvertible || id is Guid)
            return id;
        if (!(id is ValueType))
            return objectNames.GetValue(id, unnamed => NewName());
        string name;
        if (!structNames.TryGetValue(id, out name))
            structNames.Add(id, name = NewName());
        return name;
    }

    private string NewName() => "object#" + ++nameCount;

    private void Add(object id, string layer, string query, double x, double y, double z,
        double? radius = null, double? width = null, double? height = null, double? depth = null,
        double? toX = null, double? toY = null, double? toZ = null, int? count = null)
    {
        if (!file.CanWrite)
            return;
        // Any double reads back the same from 17 digits, which "R" does not promise on every runtime.
        Append(string.Format(CultureInfo.InvariantCulture,
            "{0},{1},{2},{3},{4:G17},{5:G17},{6:G17},{7:G17},{8:G17},{9:G17},{10:G17}," +
            "{11:G17},{12:G17},{13:G17},{14}\n",
            frame, Field(NameOf(id)), Field(layer), query, x, y, z, radius, width, height, depth,
            toX, toY, toZ, count));
        if (bytesWritten + rows.Length > maxBytes)
            Stop();
    }

    private void Append(string text)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        rows.Write(bytes, 0, bytes.Length);
    }

    private void WriteRows()
    {
        try
        {
            rows.WriteTo(file);
            file.Flush();
        }
        catch
        {
            Stop();
            throw;
        }
        bytesWritten += rows.Length;
        rows.SetLength(0);
    }

    private void Stop()
    {
        rows.SetLength(0);
        rows.Capacity = 0;
        structNames.Clear();
        file.Dispose();
    }
}
