from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, Final, Literal, TypeAlias, TypedDict, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

__version__: str
FLOW_OPTIONS: tuple[str, ...]

_Number: TypeAlias = float | str | Decimal | Fraction
_Path: TypeAlias = str | PathLike[str]
_Method: TypeAlias = Literal["series", "shooting", "collocation"]
_Results: TypeAlias = _Path | Mapping[str, ArrayLike]

class _Flow(TypedDict, total=False):
    m: _Number
    beta: _Number
    scaling: Literal["blasius", "hartree"]
    branch: Literal["attached", "reversed", 1, 2]
    wall_velocity: _Number
    suction: _Number
    sakiadis: bool
    length: _Number
    prandtl: _Number

class _Station(_Flow, total=False):
    U: float
    nu: float
    x: float

class _Data(_Flow, total=False):
    U: float
    nu: float
    rho: float
    x: float | Sequence[float]
    wall_temperature: float
    edge_temperature: float
    window: tuple[float, float]
    edge: float
    end: float
    wall: float
    stations: str | ArrayLike
    against: Literal["flow", "own-edge"]
    plane: str
    time: float
    baseline: _Path
    columns: str
    name: str
    eta: ArrayLike
    f: ArrayLike
    fp: ArrayLike
    fpp: ArrayLike
    theta: ArrayLike
    y: ArrayLike
    y_over_delta99: ArrayLike
    y_over_displacement: ArrayLike
    y_over_momentum: ArrayLike
    re_x: ArrayLike
    fppp: ArrayLike
    thetap: ArrayLike
    u: ArrayLike
    v: ArrayLike
    speed: ArrayLike
    v_over_u: ArrayLike
    temperature: ArrayLike
    cf: ArrayLike
    displacement: ArrayLike
    momentum: ArrayLike
    delta99: ArrayLike
    shape_factor: ArrayLike
    nusselt: ArrayLike
    wall_shear: ArrayLike
    wall_shear_over_rho: ArrayLike

class Error(Exception):
    settings: dict[str, str | None]

class InvalidInput(Error, ValueError): ...
class NoSolution(InvalidInput): ...
class NotConverged(Error): ...

class Result:
    def render(
        self, format: Literal["text", "csv", "json", "markdown", "latex", "html"] = "text"
    ) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...
    def _repr_html_(self) -> str: ...

class Constants(Result):
    def __getitem__(self, name: str, /) -> float | Decimal | None: ...
    def keys(self) -> list[str]: ...

class Profile:
    def __call__(self, eta: ArrayLike) -> NDArray[np.float64]: ...
    def value(self, name: str, eta: ArrayLike) -> NDArray[np.float64]: ...
    @property
    def components(self) -> list[str]: ...
    def temperature(self, eta: ArrayLike) -> NDArray[np.float64]: ...
    @property
    def error_estimate(self) -> float: ...
    @property
    def remarks(self) -> list[str]: ...
    @property
    def equation(self) -> str: ...

class Model:
    def __call__(self, eta: ArrayLike) -> NDArray[np.float64]: ...
    @property
    def components(self) -> list[str]: ...
    def save(self, path: _Path) -> None: ...
    def emit(self, language: Literal["c", "python", "latex"]) -> str: ...
    @property
    def equation(self) -> str: ...

class Training(Result):
    @property
    def model(self) -> Model: ...
    @property
    def converged(self) -> int: ...
    @property
    def runs(self) -> list[dict[str, Any]]: ...

class Check(Result):
    @property
    def passed(self) -> bool: ...
    @property
    def files(self) -> list[dict[str, Any]]: ...
    def __bool__(self) -> bool: ...
    @property
    def grid_study(self) -> list[dict[str, Any]]: ...
    def junit(self) -> str: ...
    def report(self, path: _Path) -> None: ...
    def plot(self, path: _Path) -> None: ...

class Section:
    m: Final[float]
    fpp0: Final[float]
    displacement: Final[float]
    momentum: Final[float]
    thetap0: Final[float | None]
    error_estimate: Final[float]
    def __call__(self, eta: ArrayLike) -> NDArray[np.float64]: ...
    def v(self, eta: ArrayLike) -> NDArray[np.float64]: ...
    def theta(self, eta: ArrayLike) -> NDArray[np.float64]: ...

class MarchedLayer:
    def at(self, x: float) -> Section: ...
    @property
    def end(self) -> float: ...
    @property
    def separation(self) -> float | None: ...

class Sweep(Result):
    @property
    def rows(self) -> list[dict[str, Any]]: ...
    @property
    def folds(self) -> list[dict[str, Any]]: ...
    def plot(self, path: _Path) -> None: ...

class Comparison(Result):
    @property
    def bibtex(self) -> str: ...
    def merge_bibtex(self, path: _Path) -> None: ...

@overload
def solve(*, flow: _Path, **options: Any) -> Profile: ...
@overload
def solve(*, method: _Method = "series", **flow: Unpack[_Flow]) -> Profile: ...
@overload
def reference(eta: ArrayLike, *, flow: _Path, **options: Any) -> NDArray[np.float64]: ...
@overload
def reference(
    eta: ArrayLike, *, method: _Method = "series", **flow: Unpack[_Flow]
) -> NDArray[np.float64]: ...
@overload
def constants(digits: int | None = None, *, flow: _Path, **options: Any) -> Constants: ...
@overload
def constants(
    digits: int | None = None,
    *,
    method: _Method = "series",
    rho: float | None = None,
    **flow: Unpack[_Station],
) -> Constants: ...
@overload
def table(
    grid: str | None = None, digits: int | None = None, *, flow: _Path, **options: Any
) -> Result: ...
@overload
def table(
    grid: str | None = None,
    digits: int | None = None,
    *,
    method: _Method = "series",
    **flow: Unpack[_Station],
) -> Result: ...
@overload
def train(
    solver: Literal["half-line"] = "half-line", *, flow: _Path, **options: Any
) -> Training: ...
@overload
def train(
    solver: Literal["half-line", "mutuk", "ahmad-bilal"] = "half-line",
    *,
    optimizer: Literal["gd", "sqp", "ast-inp", "lm"] | None = None,
    neurons: int | None = None,
    points: int | None = None,
    runs: int | None = None,
    max_iterations: int | None = None,
    loss_target: float | None = None,
    as_printed: bool = False,
    seed: int = 1,
    threads: int | None = None,
    **flow: Unpack[_Flow],
) -> Training: ...
def load(path: _Path) -> Model: ...
@overload
def check(*results: _Results, flow: _Path, **options: Any) -> Check: ...
@overload
def check(*results: _Results, tol: float = 1e-3, **options: Unpack[_Data]) -> Check: ...
@overload
def compare(*results: _Results, flow: _Path, **options: Any) -> Comparison: ...
@overload
def compare(
    *results: _Results,
    sources: Sequence[str] = (),
    quantity: str | None = None,
    rows: str | None = None,
    decimals: int = 7,
    **options: Unpack[_Data],
) -> Comparison: ...
def audit() -> Result: ...
def march(
    m: Callable[[float], float],
    to: float,
    *,
    from_: float = 0,
    starting_m: float | None = None,
    prandtl: float | None = None,
    tol: float = 1e-8,
) -> MarchedLayer: ...
def grid_convergence(spacings: Sequence[float], values: Sequence[float]) -> dict[str, Any]: ...
def su2_inlet(heights: str, *, marker: str = "inlet", **options: Any) -> str: ...
def write_boundary_data(folder: _Path, heights: str, **options: Any) -> None: ...
def sweep(
    over: Mapping[str, str | ArrayLike],
    *,
    branches: Literal["all"] | None = None,
    tol: float = 0,
    digits: int | None = None,
    threads: int | None = None,
    **flow: Any,
) -> Sweep: ...
def flows() -> dict[str, str]: ...
