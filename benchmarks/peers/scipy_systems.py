"""SciPy's solve_bvp on coupled systems: first-order form, analytic Jacobians, a hand-made guess."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from common import Array, blasius, report, timed

# isort: split
import numpy as np
from scipy.integrate import solve_bvp


class System(NamedTuple):
    flow: str  # In the catalogue, which only scores it.
    slopes: Callable[[Array, Array], Array]
    jacobian: Callable[[Array, Array], Array]
    guess: Callable[[Array], Array]
    wall: dict[int, float]
    far: dict[int, float]
    scored: Callable[[Array], dict[str, float]]
    ends: tuple[float, ...]


def matrix(x: Array, size: int, entries: dict[tuple[int, int], Array | float]) -> Array:
    j = np.zeros((size, size, x.size))
    for place, value in entries.items():
        j[place] = value
    return j


def convection() -> System:
    def slopes(_: Array, y: Array) -> Array:
        f, u, s, t, q = y
        return np.array([u, s, 2 * u * u - 3 * f * s - t, q, -2.16 * f * q])

    def jacobian(x: Array, y: Array) -> Array:
        f, u, s, _, q = y
        shear = {(2, 0): -3 * s, (2, 1): 4 * u, (2, 2): -3 * f, (2, 3): -1}
        heat = {(4, 0): -2.16 * q, (4, 4): -2.16 * f}
        return matrix(x, 5, {(0, 1): 1, (1, 2): 1, (3, 4): 1, **shear, **heat})

    def guess(x: Array) -> Array:
        e = np.exp(-x)
        return np.array([0.6 * (1 - (1 + x) * e), 0.6 * x * e, 0.6 * (1 - x) * e, e, -e])

    def scored(y: Array) -> dict[str, float]:
        return {"fpp0": y[2], "thetap0": y[4]}

    wall, far = {0: 0.0, 1: 0.0, 3: 1.0}, {1: 0.0, 3: 0.0}
    return System("natural-convection", slopes, jacobian, guess, wall, far, scored, (18, 20, 22))


def nanofluid() -> System:
    def slopes(_: Array, y: Array) -> Array:
        f, u, s, _, q, _, r = y
        heat = -q * (10 * f + r + q)
        return np.array([u, s, u * u - f * s, q, heat, r, -10 * f * r - heat])

    def jacobian(x: Array, y: Array) -> Array:
        f, u, s, _, q, _, r = y
        by_q = 10 * f + r + 2 * q
        flow = {(0, 1): 1, (1, 2): 1, (2, 0): -s, (2, 1): 2 * u, (2, 2): -f, (3, 4): 1, (5, 6): 1}
        heat = {(4, 0): -10 * q, (4, 4): -by_q, (4, 6): -q}
        mass = {(6, 0): 10 * (q - r), (6, 4): by_q, (6, 6): q - 10 * f}
        return matrix(x, 7, {**flow, **heat, **mass})

    def guess(x: Array) -> Array:
        e = np.exp(-x)
        return np.array([1 - e, e, -e, e * e, -2 * e * e, e * e, -2 * e * e])

    def scored(y: Array) -> dict[str, float]:
        return {"fpp0": y[2], "thetap0": y[4], "phip0": y[6]}

    wall, far = {0: 0.0, 1: 1.0, 3: 1.0, 5: 1.0}, {1: 0.0, 3: 0.0, 5: 0.0}
    return System("nanofluid", slopes, jacobian, guess, wall, far, scored, (21, 23, 25))


def compressible() -> System:
    """In the fluxes C f'' and C T'/Pr."""
    s = 110.4 / 288.15

    def over_c(t: Array) -> Array:
        return np.asarray((t + s) / ((1 + s) * np.sqrt(t)))

    def slopes(_: Array, y: Array) -> Array:
        f, u, p, t, q = y
        w = over_c(t)
        return np.array([u, p * w, -f * p * w / 2, 0.72 * q * w, -(0.36 * f * q + 1.6 * p * p) * w])

    def jacobian(x: Array, y: Array) -> Array:
        f, _, p, t, q = y
        w = over_c(t)
        dw = w * (1 / (t + s) - 0.5 / t)
        flow = {(0, 1): 1, (1, 2): w, (1, 3): p * dw, (3, 3): 0.72 * q * dw, (3, 4): 0.72 * w}
        shear = {(2, 0): -p * w / 2, (2, 2): -f * w / 2, (2, 3): -f * p * dw / 2}
        heat = {(4, 0): -0.36 * q * w, (4, 2): -3.2 * p * w, (4, 4): -0.36 * f * w}
        return matrix(x, 5, {**flow, **shear, **heat, (4, 3): -(0.36 * f * q + 1.6 * p * p) * dw})

    def guess(x: Array) -> Array:
        u = np.tanh(x / 2.5)
        rest = 1 - u * u
        return np.array([2.5 * np.log(np.cosh(x / 2.5)), u, rest / 2.5, 1 + 0.68 * rest, -u * rest])

    def scored(y: Array) -> dict[str, float]:
        return {"fpp0": float(y[2] * over_c(y[3])), "T0": y[3]}

    wall, far = {0: 0.0, 1: 0.0, 4: 0.0}, {1: 1.0, 3: 1.0}
    return System("compressible-plate", slopes, jacobian, guess, wall, far, scored, (13, 14, 15))


def solve(system: System, end: float, nodes: int, grading: float, tolerance: float) -> Array:
    mesh = end * np.linspace(0, 1, nodes) ** grading
    start = system.guess(mesh)
    rows = np.eye(len(start))
    at_wall = np.vstack([rows[list(system.wall)], 0 * rows[list(system.far)]])
    at_end = np.vstack([0 * rows[list(system.wall)], rows[list(system.far)]])
    wanted = np.array([*system.wall.values(), *system.far.values()])
    result = solve_bvp(
        system.slopes,
        lambda wall, far: at_wall @ wall + at_end @ far - wanted,
        mesh,
        start,
        fun_jac=system.jacobian,
        bc_jac=lambda *_: (at_wall, at_end),
        tol=tolerance,
        max_nodes=50_000,
    )
    return np.asarray(result.y[:, 0])


def main() -> None:
    systems = {"convection": convection(), "nanofluid": nanofluid(), "compressible": compressible()}
    for line, system in systems.items():
        known = blasius("constants", "--flow", system.flow)
        accurate = []
        nodes = (30, 100, 200, 300, 450, 700)
        for setting in itertools.product(system.ends, nodes, (1, 2, 3), (1e-5, 1e-6, 1e-7, 1e-8)):
            wall, seconds = timed(partial(solve, system, *setting), 2)
            errors = (abs(value - float(known[key])) for key, value in system.scored(wall).items())
            if (error := max(errors)) <= 1e-10:
                accurate.append((seconds, error, setting))
        _, error, setting = min(accurate)
        seconds = timed(partial(solve, system, *setting), 30)[1]
        report(line, seconds, error=error, allowed=1e-10, setting=setting)


if __name__ == "__main__":
    main()
