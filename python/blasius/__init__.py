"""Reference values, validation and neural solvers for the Blasius equation and its family.

Every function takes the flow as keywords, which FLOW_OPTIONS lists; or any equations as
flow="...", with their parameters as keywords.
"""

from typing import Any

from ._core import (
    FLOW_OPTIONS,
    Check,
    Comparison,
    Constants,
    Error,
    InvalidInput,
    MarchedLayer,
    Model,
    NoSolution,
    NotConverged,
    Profile,
    Result,
    Section,
    Sweep,
    Training,
    __version__,
    audit,
    check,
    compare,
    constants,
    flows,
    grid_convergence,
    load,
    march,
    reference,
    solve,
    su2_inlet,
    sweep,
    table,
    train,
    write_boundary_data,
)

__all__ = [
    "FLOW_OPTIONS",
    "Check",
    "Comparison",
    "Constants",
    "Error",
    "InvalidInput",
    "MarchedLayer",
    "Model",
    "NoSolution",
    "NotConverged",
    "Profile",
    "Result",
    "Section",
    "Sweep",
    "Training",
    "__version__",
    "assert_matches",
    "audit",
    "check",
    "compare",
    "constants",
    "flows",
    "grid_convergence",
    "load",
    "march",
    "reference",
    "solve",
    "su2_inlet",
    "sweep",
    "table",
    "train",
    "write_boundary_data",
]


def assert_matches(*results: Any, **options: Any) -> None:
    """Raise AssertionError, with the explanation, unless check() passes on these arguments."""
    __tracebackhide__ = True  # pytest then shows the caller's line.
    result = check(*results, **options)
    if not result.passed:
        raise AssertionError(result.render())
