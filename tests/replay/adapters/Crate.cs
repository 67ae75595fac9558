// A game's own classes, for every_call.cs.

public class Crate
{
    public int Id, Layer;
    public double[] Center, Size = new double[3];

    public double DistanceTo(Crate other)
    {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++)
        {
            double gap = System.Math.Abs(Center[axis] - other.Center[axis]) - (Size[axis] + other.Size[axis]) / 2;
            if (gap > 0) sum += gap * gap;
        }
        return System.Math.Sqrt(sum);
    }
}

// The harness must not mistake these for its own or for the system's.
public class Point { }
public class File { }
public class Environment { public static void Main() { } }
