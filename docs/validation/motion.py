"""Floats bodies with `brine float` and its defaults, and compares them with a tank, theory and
boundary elements. Prints the tables of motion.md, and draws images/motion-*.png.

Usage: motion.py BUILD_DIR REFERENCE_DATA_DIR
"""
import io
import json
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from calibration.hulls import GRAVITY, meshed_hulls

Array = NDArray[Any]
Json = dict[str, Any]

HERE = Path(__file__).parent
CYCLES = 20
MEASURED_CYCLES = 6
STEPS_PER_CYCLE = 24
AMPLITUDE_PER_DRAFT = 0.01
DETAILS = ("hull", "points")
# Of the 150 mm drop in Kramer et al. (2021), as parts of the drop.
HIGH_DROP_EXTREMA = (-0.858, 0.670, -0.489)


class Tank:
    """Runs scenes from a folder that holds the meshes they name."""

    def __init__(self, build: Path, data: Path, folder: Path) -> None:
        self.tool = build / "bin" / "brine"
        self.data = data
        self.folder = folder
        (folder / "dtmb5415.stl").symlink_to((data / "hulls" / "dtmb5415.stl").resolve())
        (folder / "wigley.obj").write_text(wigley_mesh(30, 4, 1.8))
        for name, quads in meshed_hulls().items():
            (folder / f"{name}.obj").write_text(decked_mesh(quads))

    def table(self, name: str) -> Array:
        lines = (self.data / "motion" / name).read_text().splitlines()
        return np.loadtxt([line for line in lines if line[0].isdigit()], delimiter=",")

    def track(self, sea: Json, body: Json, duration: float, rate: float) -> Array:
        scene = self.folder / f"{threading.get_ident()}.json"
        # With no wind the maps are empty, and small ones only save time.
        calm = {"beaufort": 0, "tile_size": 100, "resolution": 16}
        scene.write_text(json.dumps({"sea": calm | sea, "bodies": [body]}))
        command = [str(self.tool), "float", str(scene), "--duration", f"{duration:.6g}",
                   "--rate", f"{rate:.6g}", "--threads", "1"]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        return np.genfromtxt(io.StringIO(output), delimiter=",", names=True)

    def responses(self, body: Json, draft: float, periods: Array, direction: float) -> Array:
        with ThreadPoolExecutor(3) as pool:
            return np.array(list(pool.map(
                lambda period: self.response(body, draft, period, direction), periods)))

    def response(self, body: Json, draft: float, period: float, direction: float) -> Array:
        """Heave over the wave's amplitude, and pitch over its slope."""
        amplitude = AMPLITUDE_PER_DRAFT * draft
        wave = {"height": 2 * amplitude, "period": period, "direction": direction}
        track = self.track({"regular_waves": [wave]}, body, CYCLES * period,
                           STEPS_PER_CYCLE / period)[-MEASURED_CYCLES * STEPS_PER_CYCLE:]
        turn = np.exp(2j * np.pi * track["time"] / period)
        slope = amplitude * (2 * np.pi / period) ** 2 / GRAVITY
        pitch = 2 * track["qz"] * track["qw"]
        # The references are for the point under the centre of mass.
        heave = track["y"] + pitch * body.get("center_of_mass", [0])[0]
        return np.array([2 * abs(np.mean((motion - motion.mean()) * turn))
                         for motion in (heave / amplitude, pitch / slope)])


def wigley_mesh(length: float, beam: float, draft: float) -> str:
    """With upright sides from the waterline, y = 0, to a deck."""
    side = [(0.7 * draft, 1.0)] + [(-down * draft, 1 - down**2) for down in np.linspace(0, 1, 11)]
    ring = side + [(y, -out) for y, out in side[-2::-1]]
    stations = np.linspace(-1, 1, 41)
    lines = [f"v {x * length / 2} {y} {out * beam / 2 * (1 - x * x)}"
             for x in stations for y, out in ring]
    for first in range(1, len(lines) - len(ring), len(ring)):
        for index in range(len(ring)):
            a, b = first + index, first + (index + 1) % len(ring)
            lines.append(f"f {a} {b} {b + len(ring)} {a + len(ring)}")
    return "\n".join(lines)


def decked_mesh(quads: Array) -> str:
    """A convex wet surface, closed by upright sides and a deck as high as it is deep."""
    quads = np.round(quads, 6)
    deck = np.array([0, 0, -quads[..., 2].min()])
    edges = np.stack([quads, np.roll(quads, -1, 1)], 2).reshape(-1, 2, 3)
    faces = [quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]]
    for a, b in edges[(edges[..., 2] == 0).all(1)]:
        faces.append(np.array([[b, a, a + deck], [b, a + deck, b + deck],
                               [b + deck, a + deck, deck]]))
    vertices, corners = np.unique(np.concatenate(faces).reshape(-1, 3), axis=0, return_inverse=True)
    lines = [f"v {x} {z} {-y}" for x, y, z in vertices]
    lines += [f"f {a} {b} {c}" for a, b, c in corners.reshape(-1, 3) + 1 if len({a, b, c}) == 3]
    return "\n".join(lines)


def extrema(time: Array, height: Array) -> Array:
    """Times and heights of the first four, by a parabola through each."""
    before, after = np.diff(height)[:-1], np.diff(height)[1:]
    at = np.flatnonzero(before * after < 0)[:4]
    shift = (before + after)[at] / (before - after)[at] / 2
    return np.array([time[at + 1] + shift * (time[1] - time[0]),
                     height[at + 1] + shift * (before + after)[at] / 4])


def drop_sphere(tank: Tank, drop: float) -> Array:
    """Times, and heights as parts of the drop."""
    body = {"shape": {"sphere": 0.15}, "mass": 7.056, "position": [0, drop, 0]}
    track = tank.track({"water_density": 998.2}, body, 1.95, 120)
    return np.array([track["time"], track["y"] / drop])


def decay_cells(curve: Array) -> str:
    times, heights = extrema(*curve)
    return (f"{(times[3] - times[0]) / 1.5:.3f} | "
            + " | ".join(f"{height:.2f}" for height in heights[:3]))


def compare_decay(tank: Tank, low_axes: Any, high_axes: Any) -> None:
    measured = (tank.table("sphere_decay.csv") * [0.7561, 1]).T
    low, high = drop_sphere(tank, 0.03), drop_sphere(tank, 0.15)
    print("| Drop | | Period, s | First | Second | Third |\n|---|---|---|---|---|---|")
    print(f"| 30 mm | Tank | {decay_cells(measured)} |\n| 30 mm | Brine | {decay_cells(low)} |")
    print("| 150 mm | Tank | | " + " | ".join(f"{peak:.2f}" for peak in HIGH_DROP_EXTREMA) + " |")
    print(f"| 150 mm | Brine | {decay_cells(high)} |")
    low_axes.plot(*low, label="Brine")
    low_axes.plot(*measured, "k.", label="reference")
    low_axes.set(title="Sphere dropped 30 mm", xlabel="time, s", ylabel="height / drop")
    low_axes.legend()
    # The reference has no times, so each of its extrema is a level across Brine's own.
    times = extrema(*high)[0, :3]
    high_axes.plot(*high)
    high_axes.hlines(HIGH_DROP_EXTREMA, times - 0.15, times + 0.15, "k")
    high_axes.set(title="Sphere dropped 150 mm", xlabel="time, s", ylabel="height / drop")


def compare_sphere(tank: Tank, axes: Any) -> None:
    reference = tank.table("sphere_response.csv")
    body = {"shape": {"sphere": 5}, "density": 512.5}
    periods = np.union1d(reference[:, 0], np.arange(3, 7, 0.25))
    heave = tank.responses(body, 5, periods, 0)[:, 0]
    error = abs(np.interp(reference[:, 0], periods, heave) - reference[:, 1]).max()
    print(f"\nSphere in waves: worst error {error:.3f}")
    axes.plot(periods, heave)
    axes.plot(reference[:, 0], reference[:, 1], "k.")
    axes.set(title="Sphere in waves", xlabel="period, s", ylabel="heave / amplitude")


def log_tilt(ratio: float) -> float:
    """Degrees from level of a long square log, from its density over the water's."""
    s = min(ratio, 1 - ratio)
    if s < 0.25:
        return float(np.degrees(np.arctan(np.sqrt(max(12 * s * (1 - s) - 2, 0)))))
    return float(np.degrees(np.arcsin(16 * s / (9 - 16 * s)) / 2)) if s < 9 / 32 else 45


def compare_logs(tank: Tank, axes: Any) -> None:
    ratios = np.array([0.1, 0.19, 0.22, 0.235, 0.25, 0.27, 0.3, 0.4])
    ratios = np.concatenate([ratios, [0.5], 1 - ratios])
    tilts = []
    for ratio in ratios:
        body = {"shape": {"box": [6, 1, 1]}, "density": 1025 * ratio,
                "rotation": [0.0872, 0, 0, 0.9962]}
        last = tank.track({}, body, 60, 1)[-1]
        tilts.append(45 - abs(np.degrees(2 * np.arctan2(last["qx"], last["qw"])) % 90 - 45))
    error = max(abs(tilt - log_tilt(ratio)) for ratio, tilt in zip(ratios, tilts))
    print(f"Square logs: worst error {error:.2f}°")
    fine = np.linspace(0.05, 0.95, 900)
    axes.plot(fine, [log_tilt(ratio) for ratio in fine], "k", linewidth=0.8)
    axes.plot(ratios, tilts, "o")
    axes.set(title="Square log", xlabel="density / water's", ylabel="tilt, degrees")


def compare_hull(tank: Tank, hull: Json, detail: str, axes: Any) -> Array:
    """The worst errors of heave and pitch in head seas, and of heave in beam seas."""
    periods = hull["periods"]
    body = hull["body"] | {"detail": detail}
    ahead, abeam = (tank.responses(body, hull["draft"], periods, direction)
                    for direction in (0, 90))
    found = {"heave": ahead[:, 0], "pitch": ahead[:, 1], "beam_heave": abeam[:, 0]}
    errors = np.array([abs(curve - hull[key]).max() for key, curve in found.items()])
    print(f"| {hull['name']} | " + " | ".join(
        f"{error:.2f} ({max(hull[key]):.1f})" for key, error in zip(found, errors)) + " |",
        flush=True)
    if detail == "hull":
        for key, colour in (("heave", "C0"), ("pitch", "C1")):
            axes.plot(periods, found[key], colour, label=key)
            axes.plot(periods, hull[key], colour + ".")
        axes.set(title=hull["name"], ylim=(0, None))
    return errors


def compare_hulls(tank: Tank, hulls: list[Json]) -> Any:
    """Prints a table for each detail and group of hulls, and draws the finer detail."""
    figure, grid = plt.subplots(4, 5, figsize=(12, 8.5), layout="constrained")
    for detail in DETAILS:
        for group in dict.fromkeys(hull["group"] for hull in hulls):
            print(f"\nThe {group} hulls, at detail `{detail}`:\n")
            print("| Hull | Heave | Pitch | Heave, beam seas |\n|---|---|---|---|")
            errors = [compare_hull(tank, hull, detail, axes)
                      for hull, axes in zip(hulls, grid.flat) if hull["group"] == group]
            print("| Worst | " + " | ".join(f"{error:.2f}" for error in np.max(errors, 0)) + " |")
    for hull, axes in zip(hulls, grid.flat):
        if hull["group"] == "blind":
            axes.set_title(f"{hull['name']} (blind)")
    for axes in grid.flat[len(hulls):]:
        axes.remove()
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc=(0.82, 0.1),
                  title="Lines: Brine\nDots: boundary elements")
    figure.supxlabel("wave period, s")
    return figure


def save(figure: Any, name: str) -> None:
    figure.savefig(HERE.parent / "images" / name, dpi=80)


def main() -> None:
    build, data = map(Path, sys.argv[1:])
    hulls = json.loads((HERE / "calibration" / "responses.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        tank = Tank(build, data, Path(folder))
        figure, grid = plt.subplots(2, 2, figsize=(9, 6.4), layout="constrained")
        compare_decay(tank, *grid[0])
        compare_sphere(tank, grid[1, 0])
        compare_logs(tank, grid[1, 1])
        save(figure, "motion-sphere.png")
        save(compare_hulls(tank, hulls), "motion-hulls.png")


if __name__ == "__main__":
    main()
