"""Compute the values that the tests call "computed", sharing nothing with the library.

Usage: computed_values.py [NAME...]

It shoots from the wall with Taylor series in 70-digit decimals. Newton's method starts from four
digits on a short domain, which then grows until the wall values stop moving.
"""

import sys
from collections.abc import Callable, Sequence
from decimal import Decimal, getcontext
from operator import mul
from typing import NamedTuple

getcontext().prec = 70
DIGITS = 32
TERMS = 40
ZERO, ONE = Decimal(0), Decimal(1)


class Series:
    """A power series whose term k is worked out when it is first asked for."""

    def __init__(self, term: Callable[[int], Decimal]) -> None:
        self.term = term
        self.known: list[Decimal] = []

    def up_to(self, k: int) -> list[Decimal]:
        while len(self.known) <= k:
            self.known.append(self.term(len(self.known)))
        return self.known[: k + 1]

    def __getitem__(self, k: int) -> Decimal:
        return self.known[k] if k < len(self.known) else self.up_to(k)[k]

    def __add__(self, other: "Series") -> "Series":
        return Series(lambda k: self[k] + other[k])

    def __sub__(self, other: "Series") -> "Series":
        return Series(lambda k: self[k] - other[k])

    def __mul__(self, other: "Series") -> "Series":
        return Series(lambda k: sum(map(mul, self.up_to(k), reversed(other.up_to(k))), ZERO))

    def __rmul__(self, factor: Decimal | int) -> "Series":
        return Series(lambda k: factor * self[k])

    def __pow__(self, power: Decimal) -> "Series":
        def term(k: int) -> Decimal:
            if k == 0:
                return self[0] ** power
            parts = ((power * j - (k - j)) * self[j] * result[k - j] for j in range(1, k + 1))
            return sum(parts, ZERO) / (k * self[0])

        result = Series(term)
        return result


def constant(value: Decimal) -> Series:
    return Series(lambda k: value if k == 0 else ZERO)


class Problem(NamedTuple):
    slopes: Callable[..., list[Series]]
    wall: str  # Each value of the state; a free one has a ? after its first digits.
    far: dict[int, int]
    length: int = 0  # Of a truncated flow.


def wedge(beta: str, wall: str, far: int = 1, length: int = 0) -> Problem:
    def slopes(f: Series, u: Series, s: Series) -> list[Series]:
        return [u, s, Decimal(beta) * (u * u - constant(Decimal(far))) - f * s]

    return Problem(slopes, wall, {1: far}, length)


def convection(f: Series, u: Series, s: Series, t: Series, q: Series) -> list[Series]:
    return [u, s, 2 * (u * u) - 3 * (f * s) - t, q, Decimal("-2.16") * (f * q)]


def disk(f: Series, p: Series, g: Series, q: Series, h: Series) -> list[Series]:
    return [p, f * f - g * g + h * p, q, 2 * (f * g) + h * q, -2 * f]


def compressible(f: Series, u: Series, p: Series, t: Series, q: Series) -> list[Series]:
    """The state has the fluxes C f'' and C T'/Pr, so p(0) is half of C_f sqrt(Re_x)."""
    s = Decimal("110.4") / Decimal("288.15")
    over_c = (1 / (1 + s)) * ((t + constant(s)) * t ** Decimal("-0.5"))
    shear, slope = p * over_c, Decimal("0.72") * (q * over_c)
    heat = Decimal("-0.5") * (f * slope) - Decimal("1.6") * (p * shear)
    return [u, shear, Decimal("-0.5") * (f * shear), slope, heat]


PROBLEMS = {
    "beta=0": wedge("0", "0 0 0.4696?"),
    "beta=0.5": wedge("0.5", "0 0 0.9277?"),
    "beta=1": wedge("1", "0 0 1.233?"),
    "beta=2": wedge("2", "0 0 1.687?"),
    "beta=-0.1": wedge("-0.1", "0 0 0.3193?"),
    "beta=-0.18": wedge("-0.18", "0 0 0.1286?"),
    "beta=-0.1,reversed": wedge("-0.1", "0 0 -0.1405?"),
    "beta=-0.19,reversed": wedge("-0.19", "0 0 -0.07134?"),
    "length=1": wedge("0", "0 0 1.043?", length=1),
    "near-fold": wedge("-0.737", "1.04 0 0.05222?", length=6),
    "near-fold,reversed": wedge("-0.737", "1.04 0 -0.05189?", length=6),
    "sakiadis": wedge("0", "0 1 -0.6276?", far=0),
    "natural-convection": Problem(convection, "0 0 0.6760? 1 -0.5046?", {1: 0, 3: 0}),
    "rotating-disk": Problem(disk, "0 0.5102? 1 -0.6159? 0", {0: 0, 2: 0}),
    "compressible-plate": Problem(compressible, "0 0 0.3157? 1.676? 0", {1: 1, 3: 1}),
}


def expansions(problem: Problem, state: Sequence[Decimal]) -> list[list[Decimal]]:
    def integral(i: int) -> Series:
        return Series(lambda k: slopes[i][k - 1] / k if k else state[i])

    series = [integral(i) for i in range(len(state))]
    slopes = problem.slopes(*series)
    return [one.up_to(TERMS) for one in series]


def misses(problem: Problem, state: Sequence[Decimal], length: int) -> list[Decimal]:
    left = Decimal(length)
    while left > 0:
        series = expansions(problem, state)
        last = max(abs(terms[k]) for terms in series for k in (TERMS - 1, TERMS))
        step = min(left, ONE, Decimal(float(10 ** -(DIGITS + 4) / float(last)) ** (1 / TERMS)))
        state = [sum((c * step**k for k, c in enumerate(terms)), ZERO) for terms in series]
        left -= step
    return [state[i] - value for i, value in problem.far.items()]


def newton(problem: Problem, wall: list[Decimal], free: list[int], length: int) -> Decimal:
    """Correct the free wall values, and return how far the first of them moved."""
    nudge = Decimal("1e-34")
    start = wall[free[0]]
    while True:
        r = misses(problem, wall, length)
        nudged = ([value + nudge * (i == j) for j, value in enumerate(wall)] for i in free)
        d = [[(m - r[i]) / nudge for i, m in enumerate(misses(problem, w, length))] for w in nudged]
        if len(free) == 1:
            steps = [r[0] / d[0][0]]
        else:
            det = d[0][0] * d[1][1] - d[1][0] * d[0][1]
            steps = [
                (r[0] * d[1][1] - r[1] * d[1][0]) / det,
                (r[1] * d[0][0] - r[0] * d[0][1]) / det,
            ]
        for i, step in zip(free, steps, strict=True):
            wall[i] -= step
        moved = abs(wall[free[0]] - start)
        if max(map(abs, steps)) < Decimal(10) ** -(DIGITS // 2 + 4):  # Its square is what is left.
            return moved


def solve(problem: Problem) -> list[Decimal]:
    words = problem.wall.split()
    wall = [Decimal(word.rstrip("?")) for word in words]
    free = [i for i, word in enumerate(words) if word.endswith("?")]
    length = problem.length or 8
    while newton(problem, wall, free, length) > 10**-DIGITS and not problem.length:
        length += 2 + length // 6
    return [wall[i] for i in free]


if __name__ == "__main__":
    for name in sys.argv[1:] or PROBLEMS:
        print(name, *(f"{value:.30g}" for value in solve(PROBLEMS[name])), flush=True)
