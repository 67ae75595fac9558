// Gives objects that print alike and compare equal as ids, and structs. Each x is that of one object.

internal static class Identities
{
    private sealed class Block
    {
        public override string ToString() => "a block";
        public override bool Equals(object other) => true;
        public override int GetHashCode() => 0;
    }

    private struct Handle
    {
        public int Index;
    }

    private static void Main()
    {
        var recorder = new GridtuneRecorder("recording.csv");
        Block first = new Block(), second = new Block();
        for (int frame = 1; frame <= 3; ++frame)
        {
            recorder.Circle(first, 1, 0, 1);
            recorder.Circle(second, 2, 0, 1);
            for (int x = 3; x <= 4; ++x)
                recorder.Circle(new Handle { Index = x }, x, 0, 1);
            recorder.Box(1, 5, 0, 1, 1);
            recorder.Circle(new Block(), 5 + frame, 0, 1);
            recorder.QueryPoint(2, 0, owner: second);
            recorder.EndFrame();
        }
        recorder.Close();
    }
}
