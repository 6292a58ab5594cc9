"""Solves the calibration and check hulls with Capytaine (github.com/capytaine/capytaine).

    solve.py REFERENCE_DATA_DIR OUT_DIR

Writes each calibration hull's coefficients to OUT_DIR, for calibrate.py, and the check hulls'
responses to responses.json, for motion.py. It takes about five minutes.
"""

import json
import logging
import re
import sys
from pathlib import Path
from typing import Any

import capytaine
import numpy as np

import hulls
from hulls import GRAVITY, HEADINGS, Array

# As multiples of a guess at the wavenumber of heave's resonance.
WAVENUMBERS = np.array([0.08, 0.16, 0.27, 0.4, 0.55, 0.7, 0.85, 1, 1.2, 1.45, 1.75, 2.1, 2.7])


def to_mesh(quads: Array) -> Any:
    mesh = capytaine.Mesh(quads.reshape(-1, 3), np.arange(4 * len(quads)).reshape(-1, 4))
    mesh.merge_duplicates()
    mesh.heal_triangles()
    return mesh


def solve(quads: Array, beam: float) -> dict[str, Array]:
    """Added mass, damping and the scattered wave's force, for water of unit density."""
    surface = hulls.Surface(quads)
    reach = surface.volume / surface.waterplane[0, 0] + 0.42 * beam**0.75 * surface.sizes[0]**0.25
    wavenumbers = WAVENUMBERS / reach
    modes = capytaine.rigid_body_dofs(rotation_center=(0, 0, 0))
    body = capytaine.FloatingBody(mesh=to_mesh(quads), dofs=modes)
    solver = capytaine.BEMSolver(method="direct")
    added_mass, damping, scattering = [], [], []
    for wavenumber in wavenumbers:
        sea = {"body": body, "omega": np.sqrt(GRAVITY * wavenumber), "rho": 1.0, "g": GRAVITY}
        moved = [solver.solve(capytaine.RadiationProblem(radiating_dof=mode, **sea))
                 for mode in body.dofs]
        held = [solver.solve(capytaine.DiffractionProblem(wave_direction=angle, **sea))
                for angle in np.radians(HEADINGS)]
        added_mass.append([[one.added_masses[mode] for one in moved] for mode in body.dofs])
        damping.append([[one.radiation_dampings[mode] for one in moved] for mode in body.dofs])
        scattering.append([[one.forces[mode] for mode in body.dofs] for one in held])
    return {"quads": quads, "wavenumbers": wavenumbers, "added_mass": np.array(added_mass),
            "damping": np.array(damping), "scattering": np.array(scattering)}


def sudden_added_mass(quads: Array) -> Array:
    """At infinite frequency, for water of unit density."""
    modes = capytaine.rigid_body_dofs(rotation_center=(0, 0, 0))
    body = capytaine.FloatingBody(mesh=to_mesh(quads), dofs=modes)
    solver = capytaine.BEMSolver(method="direct")
    moved = [solver.solve(capytaine.RadiationProblem(body=body, radiating_dof=mode, omega=np.inf,
                                                     rho=1.0)) for mode in body.dofs]
    return np.array([[one.added_masses[mode] for one in moved] for mode in body.dofs])


def frigate(data: Path) -> tuple[Array, float]:
    """DTMB 5415 below its waterline, about its centre of buoyancy, and where that is along it."""
    text = (data / "hulls/dtmb5415.stl").read_text()
    corners = np.array(re.findall(r"vertex\s+(\S+)\s+(\S+)\s+(\S+)", text), float) - [0, 0, 6.15]
    mesh = to_mesh(corners.reshape(-1, 3, 3)[:, [0, 1, 2, 0]]).immersed_part()
    quads = mesh.vertices[mesh.faces]
    surface = hulls.Surface(quads)
    x, _, z = surface.points.T
    middle = float(-(surface.shadows * z * x).sum() / surface.volume)
    return quads - [middle, 0, 0], middle


def check(name: str, quads: Array, shape: dict[str, Any], waterline: float,
          center: list[float], beam: float = 0, **keys: Any) -> dict[str, Any]:
    """A scene's body at rest, and its response to waves from ahead and from the side."""
    surface = hulls.Surface(quads)
    length, width, draft = surface.sizes
    gyradii = np.round([0.35 * width, *[np.hypot(0.25 * length, 0.4 * draft)] * 2], 4)
    mass, stiffness = surface.rigid_body(center[1] - waterline, gyradii)
    found = solve(quads, beam or width)
    wavenumbers = found["wavenumbers"]
    frequencies = np.sqrt(GRAVITY * wavenumbers)[:, None, None]
    impedance = (GRAVITY * stiffness - frequencies**2 * (mass + found["added_mass"])
                 - 1j * frequencies * found["damping"])
    force = found["scattering"] + GRAVITY * surface.wave_force(wavenumbers, HEADINGS)
    motion = abs(np.linalg.solve(impedance[:, None], force[..., None])[..., 0])
    body = {"shape": shape, "mass": float(f"{1025 * surface.volume:.6g}"),
            "center_of_mass": center, "gyradius": gyradii.tolist(),
            "position": [0, -waterline, 0], **keys}
    return {"name": name, "body": body, "draft": round(draft, 4),
            "periods": np.round(2 * np.pi / frequencies.ravel(), 4).tolist(),
            "heave": np.round(motion[:, 0, 2], 3).tolist(),
            "pitch": np.round(motion[:, 0, 4] / wavenumbers, 3).tolist(),
            "beam_heave": np.round(motion[:, 2, 2], 3).tolist()}


def check_box(name: str, sizes: list[float], draft: float, center: float) -> dict[str, Any]:
    quads = hulls.box(sizes[0], sizes[2], draft, 700)
    return check(name, quads, {"box": sizes}, draft - sizes[1] / 2, [0, center, 0])


def watched_hulls(data: Path) -> list[dict[str, Any]]:
    """Not in the fit, but their errors were known while the model's form was chosen."""
    half = np.sqrt(0.5)
    twin = hulls.box(20, 2, 1.2)
    quads, middle = frigate(data)
    return [
        check_box("toy", [0.1, 0.02, 0.045], 0.01, 0),
        check_box("crate", [2, 0.5, 2], 0.2, 0),
        check_box("raft", [4, 0.3, 3], 0.15, 0),
        check_box("barge", [24, 3, 8], 1.2, 0),
        check_box("deep barge", [14, 3, 4], 1.6, -0.4),
        check_box("narrowboat", [36, 3.6, 4], 1.8, -0.6),
        check_box("tanker", [300, 26, 50], 14, -2),
        check("discus buoy", hulls.column(6, 6, 0.6), {"cylinder": [3, 1.2]}, 0, [0, 0, 0]),
        check("can buoy", hulls.column(3, 3, 1), {"cylinder": [1.5, 2]}, 0, [0, -0.7, 0]),
        check("log", hulls.log(8, 0.6, 0.5),
              {"compound": [{"cylinder": [0.6, 8], "rotation": [0, 0, half, half]}]}, 0,
              [0, -0.2, 0]),
        check("Wigley", hulls.ship(30, 4, 1.8, 2, 2), {"mesh": "wigley.obj"}, 0, [0, -0.5, 0]),
        check("catamaran", np.concatenate([twin + [0, 4, 0], twin - [0, 4, 0]]),
              {"compound": [{"box": [20, 2.4, 2], "position": [0, 0, z]} for z in (-4, 4)]}, 0,
              [0, 0.5, 0], beam=2),
        check("DTMB 5415", quads, {"mesh": "dtmb5415.stl", "up": "z"}, 6.15,
              [round(middle, 3), 7.555, 0]),
    ]


def blind_hulls() -> list[dict[str, Any]]:
    """Not in the fit, and not compared with the model until the fit was final."""
    meshes = hulls.meshed_hulls()
    heights = {"egg": -1.0, "vee": 0.1, "tug": -0.8, "yacht": -0.1}
    return [
        check_box("pontoon", [6, 8, 6], 5.4, -2),
        check("spar buoy", hulls.column(2, 2, 3.2), {"cylinder": [1, 5]}, 0.7, [0, -1.5, 0]),
        *(check(name, meshes[name], {"mesh": f"{name}.obj"}, 0, [0, height, 0])
          for name, height in heights.items()),
    ]


def main() -> None:
    logging.disable(logging.WARNING)
    data, out = map(Path, sys.argv[1:])
    groups = {"watched": watched_hulls(data), "blind": blind_hulls()}
    lines = ",\n".join(json.dumps({"group": group} | hull)
                       for group, members in groups.items() for hull in members)
    Path(__file__).with_name("responses.json").write_text(f"[\n{lines}\n]\n")
    out.mkdir(parents=True, exist_ok=True)
    for name, quads in hulls.calibration_hulls().items():
        np.savez(out / f"{name}.npz", sudden_added_mass=sudden_added_mass(quads),
                 **solve(quads, np.ptp(quads[..., 1])))


if __name__ == "__main__":
    main()
