namespace Brine;

/// <summary>A sea's settings. An optional one that is not given is <see cref="Constants.Unset"/>.</summary>
public sealed unsafe partial class SeaDesc
{
    internal SeaDesc(in Raw.SeaDesc fields)
    {
        Fields = fields;
        Cascades = Interop.ToArray(ref Fields.Cascades.Item0, fields.CascadeCount);
        Swells = Interop.ToArray(ref Fields.Swells.Item0, fields.SwellCount);
        RegularWaves = Interop.ToArray(ref Fields.RegularWaves.Item0, fields.RegularWaveCount);
        Regions = Interop.ToArray(ref Fields.Regions.Item0, fields.RegionCount);
        Measured = Interop.ToArray<SpectrumPoint>(fields.Measured, fields.MeasuredCount);
        Weather = Interop.ToArray<Weather>(fields.Weather, fields.WeatherCount);
        if (fields.Seabed.Heights != null)
        {
            MapExtent extent = fields.Seabed.Extent;
            Seabed = new(Interop.ToArray<float>(fields.Seabed.Heights, (nuint)extent.Texels), extent);
        }
        if (fields.Flow.Velocities != null)
        {
            MapExtent extent = fields.Flow.Extent;
            Flow = new(Interop.ToArray<Vector2>(fields.Flow.Velocities, (nuint)extent.Texels), extent);
        }
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void NoteHook(void* user, NoteKind kind, byte* text);

    /// <summary>Tiles of your own in place of the quality's, largest first.</summary>
    public Cascade[]? Cascades { get; set; }

    /// <summary>Waves from distant storms.</summary>
    public Swell[]? Swells { get; set; }

    /// <summary>Gerstner wave trains.</summary>
    public RegularWave[]? RegularWaves { get; set; }

    /// <summary>Discs with conditions of their own. Where they overlap, the later one wins.</summary>
    public Region[]? Regions { get; set; }

    /// <summary>A measured spectrum, in place of the wind sea's.</summary>
    public SpectrumPoint[]? Measured { get; set; }

    /// <summary>Keyframes in order of time, joined by straight lines.</summary>
    public Weather[]? Weather { get; set; }

    /// <summary>The ground, under the sea and above it.</summary>
    public Seabed? Seabed { get; set; }

    /// <summary>A steady current that is added to the sea's own.</summary>
    public FlowMap? Flow { get; set; }

    /// <summary>Checks the settings, and lists the ways in which the sea will not be what they seem to ask.</summary>
    public IReadOnlyList<(NoteKind Kind, string Text)> Review()
    {
        List<(NoteKind, string)> notes = [];
        NoteHook hook = AddNote;
        using var user = new CallbackUser(notes);
        using var pins = new Pins();
        Raw.SeaDesc fields = Pin(pins);
        Checked.SeaDescReview(&fields, Marshal.GetFunctionPointerForDelegate(hook), user.Pointer);
        GC.KeepAlive(hook);
        return notes;
    }

    /// <summary>The C description, which points into this one's arrays.</summary>
    internal Raw.SeaDesc Pin(Pins pins)
    {
        Raw.SeaDesc fields = Fields;
        fields.CascadeCount =
            Interop.Fill(ref fields.Cascades.Item0, Constants.MaxCascades, Cascades, nameof(Cascades));
        fields.SwellCount = Interop.Fill(ref fields.Swells.Item0, Constants.MaxSwells, Swells, nameof(Swells));
        fields.RegularWaveCount =
            Interop.Fill(ref fields.RegularWaves.Item0, Constants.MaxRegularWaves, RegularWaves, nameof(RegularWaves));
        fields.RegionCount = Interop.Fill(ref fields.Regions.Item0, Constants.MaxRegions, Regions, nameof(Regions));
        fields.Measured = pins.Add(Measured, out fields.MeasuredCount);
        fields.Weather = pins.Add(Weather, out fields.WeatherCount);
        fields.Seabed = new() { Heights = pins.Add(Seabed?.Heights), Extent = Seabed?.Extent ?? default };
        fields.Flow = new() { Velocities = (float*)pins.Add(Flow?.Velocities), Extent = Flow?.Extent ?? default };
        return fields;
    }

    [MonoPInvokeCallback(typeof(NoteHook))]
    private static void AddNote(void* user, NoteKind kind, byte* text) =>
        Interop.Target<List<(NoteKind, string)>>(user).Add((kind, Interop.Text(text)));
}

/// <summary>A height map of the ground, whose edges are mainland or open sea.</summary>
public sealed class Seabed(float[] heights, MapExtent extent)
{
    /// <summary>The ground's y at each texel, m. NaN is no data, and is filled in from its rim.</summary>
    public float[] Heights { get; } = extent.Check(heights, nameof(heights));

    /// <summary>Where the map lies.</summary>
    public MapExtent Extent => extent;
}

/// <summary>A map of steady currents.</summary>
public sealed class FlowMap(Vector2[] velocities, MapExtent extent)
{
    /// <summary>(x, z) at each texel, m/s. NaN is still water.</summary>
    public Vector2[] Velocities { get; } = extent.Check(velocities, nameof(velocities));

    /// <summary>Where the map lies.</summary>
    public MapExtent Extent => extent;
}

public partial record struct MapExtent
{
    internal readonly long Texels => (long)Columns * Rows;

    internal readonly T[] Check<T>(T[] texels, string name) =>
        Require.NotNull(texels, name).Length == Texels && Columns > 0 && Rows > 0
            ? texels
            : throw new ArgumentException($"{name} has {texels.Length} items; the map is {Columns} by {Rows}", name);
}
