"""Wet surfaces as quadrilateral panels, for a boundary-element solver. Z is up, from the water."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Patch = Callable[[Array, Array], tuple[Any, Any, Any]]

GRAVITY = 9.80665
HEADINGS = (0, 45, 90)  # Of the waves, in degrees from x.
AROUND = np.linspace(0, 2 * np.pi, 33)


def spaced(count: int) -> Array:
    """From -1 to 1, closer toward the ends, where the flow turns a corner."""
    even = np.linspace(-1, 1, count + 1)
    return np.asarray((even + np.sin(even * np.pi / 2)) / 2)


def panels(*patches: tuple[Patch, Array, Array]) -> Array:
    """The patches of one convex body, over grids of their two parameters, facing outward."""
    grids = []
    for patch, first, second in patches:
        u, v = np.meshgrid(first, second, indexing="ij")
        at = np.stack(np.broadcast_arrays(*patch(u, v)), -1).astype(float)
        corners = [at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, 1:]]
        grids.append(np.stack(corners, 2).reshape(-1, 4, 3))
    quads = np.concatenate(grids)
    normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
    inside = np.array([0, 0, 0.05 * quads[..., 2].min()])
    inward = ((quads.mean(1) - inside) * normals).sum(1) < 0
    quads[inward] = quads[inward, ::-1]
    return np.asarray(quads[np.linalg.norm(normals, axis=1) > 1e-12])


def box(length: float, beam: float, draft: float, count: int = 420) -> Array:
    size = np.sqrt((length * beam + 2 * draft * (length + beam)) / count)
    xs = spaced(max(10, int(length / size / 2) * 2)) * length / 2
    ys = spaced(max(6, int(beam / size / 2) * 2)) * beam / 2
    zs = (spaced(max(3, int(draft / size))) - 1) * draft / 2
    return panels((lambda x, y: (x, y, -draft), xs, ys),
                  (lambda x, z: (x, beam / 2, z), xs, zs),
                  (lambda x, z: (x, -beam / 2, z), xs, zs),
                  (lambda y, z: (length / 2, y, z), ys, zs),
                  (lambda y, z: (-length / 2, y, z), ys, zs))


def column(length: float, beam: float, draft: float) -> Array:
    """An upright cylinder on an ellipse."""
    def wall(angle: Array, z: Array) -> tuple[Any, Any, Any]:
        return length / 2 * np.cos(angle), beam / 2 * np.sin(angle), z

    def bottom(angle: Array, out: Array) -> tuple[Any, Any, Any]:
        return length / 2 * out * np.cos(angle), beam / 2 * out * np.sin(angle), -draft

    rows = int(np.clip(10 * draft / beam, 3, 12))
    return panels((wall, AROUND, (spaced(rows) - 1) * draft / 2), (bottom, AROUND, spaced(16)[8:]))


def ellipsoid(length: float, beam: float, height: float, sunk: float) -> Array:
    """With the part `sunk` of its height under water."""
    def skin(angle: Array, up: Array) -> tuple[Any, Any, Any]:
        return (length / 2 * np.sin(up) * np.cos(angle), beam / 2 * np.sin(up) * np.sin(angle),
                height / 2 * (1 - 2 * sunk - np.cos(up)))

    return panels((skin, AROUND, np.linspace(0, np.arccos(1 - 2 * sunk), 15)))


def log(length: float, radius: float, sunk: float) -> Array:
    """A cylinder on its side."""
    def point(x: Any, out: Any, angle: Array) -> tuple[Any, Any, Any]:
        return x, out * radius * np.sin(angle), out * radius * (1 - 2 * sunk - np.cos(angle))

    angles = np.linspace(-1, 1, 13) * np.arccos(1 - 2 * sunk)
    rings = np.linspace(0, 1, 4)
    return panels((lambda x, angle: point(x, 1, angle), spaced(28) * length / 2, angles),
                  (lambda out, angle: point(length / 2, out, angle), rings, angles),
                  (lambda out, angle: point(-length / 2, out, angle), rings, angles))


def ship(length: float, beam: float, draft: float, ends: float, bilge: float) -> Array:
    """Wigley's hull when both powers are 2, and fuller as they rise."""
    def side(x: Array, z: Array, sign: float) -> tuple[Any, Any, Any]:
        return x * length / 2, sign * beam / 2 * (1 - abs(x) ** ends) * (1 - z**bilge), -z * draft

    xs = np.linspace(-1, 1, 31)
    zs = np.linspace(0, 1, 9) ** (2 / (bilge + 1))
    return panels((lambda x, z: side(x, z, 1), xs, zs), (lambda x, z: side(x, z, -1), xs, zs))


def cone(radius: float, draft: float) -> Array:
    def skin(angle: Array, out: Array) -> tuple[Any, Any, Any]:
        return radius * out * np.cos(angle), radius * out * np.sin(angle), draft * (out - 1)

    return panels((skin, AROUND, np.linspace(0, 1, 13)))


def vee(length: float, beam: float, draft: float, chine: float) -> Array:
    """A prism with upright sides down to the depth `chine`, and a vee from there to the keel."""
    def depth(y: Array) -> Array:
        return np.asarray(draft + (chine - draft) * abs(2 * y / beam))

    xs, ys, downs = spaced(28) * length / 2, spaced(12) * beam / 2, np.linspace(0, 1, 4)
    return panels((lambda x, y: (x, y, -depth(y)), xs, ys),
                  (lambda x, down: (x, beam / 2, -down * chine), xs, downs),
                  (lambda x, down: (x, -beam / 2, -down * chine), xs, downs),
                  (lambda y, down: (length / 2, y, -down * depth(y)), ys, downs),
                  (lambda y, down: (-length / 2, y, -down * depth(y)), ys, downs))


def canoe(length: float, beam: float, draft: float) -> Array:
    """Elliptic sections, on a keel that rises to the waterline at both ends."""
    def skin(x: Array, angle: Array) -> tuple[Any, Any, Any]:
        return (x * length / 2, beam / 2 * (1 - x * x) ** 0.7 * np.sin(angle),
                -draft * (1 - x * x) * np.cos(angle))

    return panels((skin, spaced(32), np.linspace(-1, 1, 17) * np.pi / 2))


def meshed_hulls() -> dict[str, Array]:
    """The check hulls that motion.py gives upright topsides, and writes as meshes."""
    return {"egg": ellipsoid(9, 6, 7, 0.5), "vee": vee(9, 3, 0.8, 0.25),
            "tug": ship(36, 10, 4.4, 5, 5), "yacht": canoe(10, 3.1, 0.55)}


def calibration_hulls() -> dict[str, Array]:
    hulls = {f"box_{slender}_{flat}": box(4 * slender, 4, 4 / flat)
             for slender in (1, 1.6, 2.5, 4, 7, 12) for flat in (0.7, 1.3, 2, 3, 5, 8, 14, 30)}
    hulls |= {f"box_{slender}_{flat}": box(4 * slender, 4, 4 / flat)
              for slender in (1.1, 1.4, 2) for flat in (6.5, 11)}
    hulls |= {f"column_{flat}": column(4, 4, 4 / flat) for flat in (0.4, 1, 2, 4, 6, 8, 13, 20)}
    hulls |= {f"oval_{flat}": column(12, 4, 4 / flat) for flat in (2, 6)}
    hulls |= {f"sphere_{sunk}": ellipsoid(10, 10, 10, sunk) for sunk in (0.15, 0.3, 0.5, 0.7)}
    hulls |= {f"ellipsoid_{length}": ellipsoid(length, beam, height, 0.5)
              for length, beam, height in ((16, 4, 4), (10, 5, 2), (8, 8, 2), (30, 4, 3))}
    hulls |= {f"log_{slender}_{sunk}": log(4 * slender, 2, sunk)
              for slender in (2, 5, 10) for sunk in (0.25, 0.5, 0.7)}
    hulls |= {f"ship_{length}_{draft}": ship(length, 4, draft, ends, bilge)
              for length, draft, ends, bilge in (
                  (40, 2.5, 2, 2), (20, 1.5, 2, 2), (12, 1, 3, 2), (28, 1.4, 4, 6),
                  (12, 0.7, 4, 1), (24, 2, 3, 1), (24, 1, 8, 8))}
    return hulls | {f"cone_{draft}": cone(2, draft) for draft in (2, 0.7)}


class Surface:
    """Points that integrate quadratics over the panels exactly, and the hull's hydrostatics."""

    def __init__(self, quads: Array) -> None:
        faces = np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]])
        areas = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]) / 2
        self.points = ((faces + np.roll(faces, 1, 1)) / 2).reshape(-1, 3)
        self.areas = np.repeat(areas / 3, 3, 0)
        self.shadows = -self.areas[:, 2]
        x, y, z = self.points.T
        self.sizes = np.ptp(quads.reshape(-1, 3), axis=0)
        self.volume = -(self.shadows * z).sum()
        self.buoyancy_height = -(self.shadows * z * z / 2).sum() / self.volume
        # How each point rises in heave, roll and pitch.
        self.rises = np.stack([np.ones_like(x), y, -x], -1)
        self.waterplane = (self.rises * self.shadows[:, None]).T @ self.rises

    def rigid_body(self, height: float, gyradii: Array) -> tuple[Array, Array]:
        """Mass over ρ and stiffness over ρg, about the origin, with the centre of mass at
        `height` on the z axis."""
        arms = np.array([height**2, height**2, 0])
        mass = np.diag(np.concatenate([np.ones(3), gyradii**2 + arms]))
        mass[0, 4] = mass[4, 0] = height
        mass[1, 3] = mass[3, 1] = -height
        stiffness = np.zeros((6, 6))
        righting = self.volume * (self.buoyancy_height - height)
        stiffness[2:5, 2:5] = self.waterplane + np.diag([0, righting, righting])
        return self.volume * mass, stiffness

    def waves(self, wavenumbers: Array, headings: tuple[int, ...]) -> tuple[Array, Array]:
        """Unit waves' heights over the points and their heads there, by wavenumber and heading."""
        x, y, z = self.points.T
        angles = np.radians(headings)[:, None]
        k = wavenumbers[:, None, None]
        heights = np.exp(1j * k * (x * np.cos(angles) + y * np.sin(angles)))
        return heights, heights * np.exp(k * z)

    def wave_force(self, wavenumbers: Array, headings: tuple[int, ...]) -> Array:
        """Of the undisturbed waves, over ρg."""
        modes = np.concatenate([self.areas, np.cross(self.points, self.areas)], 1)
        return np.asarray(-self.waves(wavenumbers, headings)[1] @ modes)
