// Records a game's colliders for gridtune. Needs C# 6 and no engine. In Unity, in a MonoBehaviour:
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
        Append("frame,id,layer,x,y,z,radius,w,h,d\n");
        WriteRows();
    }

    public void Circle(object id, double x, double y, double radius, string layer = "") =>
        Sphere(id, x, y, 0, radius, layer);

    public void Box(object id, double x, double y, double width, double height, string layer = "") =>
        Box3(id, x, y, 0, width, height, 0, layer);

    public void Sphere(object id, double x, double y, double z, double radius, string layer = "") =>
        Add(id, layer, x, y, z, radius, null, null, null);

    public void Box3(object id, double x, double y, double z, double width, double height, double depth,
        string layer = "") =>
        Add(id, layer, x, y, z, null, width, height, depth);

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

    private void Add(object id, string layer, double x, double y, double z, double? radius, double? width,
        double? height, double? depth)
    {
        if (!file.CanWrite)
            return;
        // Any double reads back the same from 17 digits, which "R" does not promise on every runtime.
        Append(string.Format(CultureInfo.InvariantCulture,
            "{0},{1},{2},{3:G17},{4:G17},{5:G17},{6:G17},{7:G17},{8:G17},{9:G17}\n",
            frame, Field(NameOf(id)), Field(layer), x, y, z, radius, width, height, depth));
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
