namespace Brine.Tests;

/// <summary>A port of tests/lockstep, file for file, through the hand-written layer alone.</summary>
internal sealed partial class Scene(Jobs jobs)
{
    private const int StepsPerSecond = 16, Steps = 60 * StepsPerSecond, StepsPerReading = 15 * StepsPerSecond;

    private readonly ulong[] hashes = [.. Enumerable.Repeat(0x0101010101010101ul, 8)];

    private enum Subject { Shapes, Sea, Maps, Foam, Queries, Drawing, Forces, World }

    internal string Run()
    {
        RunMinute();
        RunOtherSeas();
        RunLoneWave();
        RunLadenRaft();
        RunSlowBarge();
        return string.Join(", ",
            hashes.Select((hash, of) => $"{((Subject)of).ToString().ToLowerInvariant()} {hash:x16}"));
    }

    private static Span<byte> Bytes<T>(params T[] values) where T : struct => MemoryMarshal.AsBytes(values.AsSpan());

    private void HashBytes(Subject of, ReadOnlySpan<byte> bytes)
    {
        ulong hash = hashes[(int)of];
        foreach (uint word in MemoryMarshal.Cast<byte, uint>(bytes))
        {
            hash = (hash ^ word) * 0x100000001b3;
            hash ^= hash >> 32;
        }
        hashes[(int)of] = hash;
    }

    private void Hash<T>(Subject of, params T[] values) where T : struct => HashBytes(of, Bytes(values));

    private Sea MakeSea(SeaDesc desc)
    {
        var sea = new Sea(desc);
        SeaInfo info = sea.GetInfo(20);
        Hash(Subject.Sea, info.SignificantHeight, info.PeakPeriod, info.WhitecapCover);
        Hash(Subject.Sea, sea.Hash);
        return sea;
    }

    private Surface MakeSurface(Sea sea, Layer layers = Layer.All) => new(sea, new() { Layers = layers, Jobs = jobs });

    private static SeaDesc Coast()
    {
        const int Columns = 200, Rows = 12;
        var heights = new float[Rows * Columns];
        for (int texel = 0; texel < heights.Length; texel++)
        {
            int row = Math.DivRem(texel, Columns, out int column);
            heights[texel] = (2 * (column - 162) + row + (Math.Abs(column - 140 - row) < 4 ? 12 : 0)) / 16f;
        }
        heights[5 * Columns + 100] = BitConverter.Int32BitsToSingle(0x7fc00000);
        return new()
        {
            Depth = 40,
            Seabed = new(heights, new(new(-600, -40), new(800, 96), Columns, Rows)),
            Flow = new([new(0.25f, 0), new(-0.5f, 0.5f), new(0, 0.125f), new(0.75f, -0.25f)],
                new(new(-100, -100), new(200, 200), 2, 2)),
        };
    }

    private Sea MakeChangingSea()
    {
        SeaDesc desc = Coast();
        (desc.Beaufort, desc.CurrentSpeed, desc.CurrentDirection) = (0, 0.4f, 70);
        desc.Cascades = [new(600, 64), new(110, 64), new(23, 32)];
        desc.Swells = [new(0.4f, 11, 200, 12)];
        desc.RegularWaves = [new(0.1f, 4, 300, 25)];
        desc.Regions = [new(-60, 90, 50) { Beaufort = 1, CurrentSpeed = 1.5f },
            new(-200, -90, 60) { Beaufort = 7, Velocity = new(6, 0) }];
        desc.Weather = [new(2), new(20) { WindSpeed = 9.5f, WindDirection = 110 }];
        return MakeSea(desc);
    }

    private void HashForces(World world, Body body, Surface surface, Floater floater)
    {
        BodyState state = world.GetState(body);
        var settings = new BodySettings();
        world.GetSettings(body, settings);
        (floater.Shape, floater.Mass, floater.Detail, floater.Throttle) =
            (world.GetShape(body), state.Mass, settings.Detail, settings.Throttle);
        (floater.Position, floater.Rotation) = (state.Motion.Position, state.Motion.Rotation);
        (floater.Velocity, floater.AngularVelocity) = (state.Motion.Velocity, state.Motion.AngularVelocity);
        Forces forces = surface.Buoyancy(floater, 1f / StepsPerSecond);
        world.Wakes!.AddFloater(floater);
        Hash(Subject.Forces, forces.Force, forces.Torque);
        Hash(Subject.Forces, forces.SubmergedVolume);
        Hash(Subject.Forces, forces.CenterOfBuoyancy);
        Hash(Subject.Forces, forces.Load);
        Hash(Subject.Forces, forces.AddedMass, forces.Damping);
        Hash(Subject.Forces, forces.Breakdown);
    }

    private void StepWorld(World world, Surface surface, Wakes wakes, int step, Floater floater)
    {
        world.SetViewers([new(step / 2.0, 5, 1000)]);
        int number = 0;
        for (Body body = default; world.NextBody(ref body); number++)
        {
            Motion motion = world.GetState(body).Motion;
            Hash(Subject.World, motion);
            if (number == step / StepsPerSecond % 37)
            {
                HashForces(world, body, surface, floater);
                world.ApplyForce(body, new(300, 0, step % 64 - 32), motion.Position);
            }
        }
        if (step % StepsPerReading == StepsPerReading - 2 * StepsPerSecond)
        {
            wakes.AddSplash(-40, 8, 1e6 * step);
        }
        world.Step(surface, 1.0 / StepsPerSecond);
        Hash(Subject.World, Enumerable.Range(0, world.Report.EventCount).Select(world.GetEvent).ToArray());
        Hash(Subject.World, Enumerable.Range(0, wakes.Report.SprayCount).Select(wakes.GetSpray).ToArray());
    }

    private void RunMinute()
    {
        using Sea sea = MakeChangingSea();
        using Surface surface = MakeSurface(sea), earlier = MakeSurface(sea);
        using var world = new World(new() { Jobs = jobs });
        using var wakes = new Wakes(new() { Jobs = jobs, Budget = 4, Megabytes = 3 });
        world.Wakes = surface.Wakes = earlier.Wakes = wakes;
        Shape[] shapes = MakeShapes();
        LaunchFleet(world, shapes);
        var floater = new Floater();
        for (int step = 0; step <= Steps; step++)
        {
            double time = (double)step / StepsPerSecond;
            if (step == Steps / 2)
            {
                sea.ChangeWeather(time, new(55) { Beaufort = 9, WindDirection = -100, Choppiness = 2.5f });
            }
            if (step % 3 == 0)
            {
                surface.Update(time);
            }
            if (step % StepsPerReading == 0)
            {
                earlier.Update(time - 0.125);
                HashMaps(surface);
                HashReadings(earlier, surface);
                byte[] snapshot = Snapshot(world);
                HashBytes(Subject.World, snapshot);
                world.Restore(snapshot);
            }
            StepWorld(world, surface, wakes, step, floater);
        }
        Array.ForEach(shapes, shape => shape.Dispose());
    }

    private void HashOtherSea(SeaDesc desc, Layer layers)
    {
        using Sea sea = MakeSea(desc);
        using Surface surface = MakeSurface(sea, layers);
        surface.Update(3e7);
        HashMaps(surface);
    }

    private void RunOtherSeas()
    {
        var desc = new SeaDesc { Beaufort = 6.5f };
        HashOtherSea(desc, Layer.All);
        for (int size = 0; size < 8; size++)
        {
            desc.Resolution = 8 << size;
            desc.Spectrum = (Spectrum)(size % 4);
            desc.Depth = size % 4 == 2 ? 9 : Constants.Unset;
            desc.Fetch = size == 1 ? 2e4f : Constants.Unset;
            desc.LoopPeriod = size == 3 ? 12 : 0;
            desc.CurrentSpeed = size == 3 ? 1.5f : 0;
            desc.Amplitude = size == 4 ? 0 : 1;
            desc.Measured = size == 5 ? [new(0.06, 0.1), new(0.1, 4), new(0.2, 0.6), new(0.4, 0.02)] : null;
            HashOtherSea(desc, size < 4 ? Layer.All : Layer.Displacement);
        }
    }

    private void RunLadenRaft()
    {
        using Sea sea = MakeSea(new SeaDesc { Beaufort = 2, Resolution = 16 });
        using Surface surface = MakeSurface(sea);
        using var raft = new Shape(Part.Box(2, 0.125f, 1.5f));
        var floater = new Floater { Shape = raft, Mass = raft.GetMass(new() { Mass = 16 }) };
        float speed = 0, height = 0;
        for (int number = 0; number < 64; number++)
        {
            surface.Update(number / 32.0);
            Forces forces = surface.Buoyancy(floater, 1f / 32);
            Hash(Subject.Forces, forces.Force);
            speed += ((int)(32 * forces.Force.Y) / (number < 16 ? 16 : 128) - (int)(32 * floater.Gravity)) / 1024f;
            height += speed / 32;
            (floater.Position, floater.Velocity) = (new(0, height, 0), new(0, speed, 0));
        }
    }

    private void RunSlowBarge()
    {
        using Sea sea = MakeSea(new SeaDesc { Beaufort = 0, Resolution = 8 });
        using Surface surface = MakeSurface(sea);
        using var wakes = new Wakes();
        surface.Wakes = wakes;
        using var barge = new Shape(Part.Box(8, 1, 2));
        var floater = new Floater { Shape = barge, Mass = barge.GetMass(new() { Mass = 8192 }), Velocity = new(1.25f, 0, 0) };
        for (int number = 0; number < 40; number++)
        {
            floater.Position = new(1.25 * number / 16, 0, 0);
            surface.Update(number / 16.0);
            surface.Buoyancy(floater, 1f / 16);
            wakes.AddFloater(floater);
            wakes.Step(surface, 1.0 / 16);
            Hash(Subject.World, surface.QueryHeight(-3, 1.25f));
        }
    }

    private void RunLoneWave()
    {
        SeaDesc desc = Coast();
        (desc.Beaufort, desc.Resolution) = (2, 16);
        desc.RegularWaves = [new(1.5f, 12, 10, 0)];
        using Sea sea = MakeSea(desc);
        using Surface surface = MakeSurface(sea), earlier = MakeSurface(sea);
        surface.Update(15);
        earlier.Update(14.875);
        HashReadings(earlier, surface);
    }
}
