"""Time each peer and then our side of the same work, and print the table of ratios.

Usage: ratios.py MICRO_BENCHMARKS ENVIRONMENTS_FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple


class Line(NamedTuple):
    work: str
    peer: str  # The name under which the peer's script reports it.
    ours: str  # A micro-benchmark.
    target: float


PEERS = {
    ("heyoka", "heyoka", "heyoka_taylor.py"): [
        Line("f''(0) in double", "wall_shear", "wall_shear/series", 2),
        Line("Solve and give 1001 points", "profile", "profile_1001/series", 3),
        Line("A million random points", "evaluate", "evaluate/points:1000000/up_to:10", 10),
        Line("f''(0) to 50 digits", "digits_50", "digits/50", 2),
        Line("f''(0) to 100 digits", "digits_100", "digits/100", 2),
        Line("f''(0) to 300 digits", "digits_300", "digits/300", 3),
        Line("f''(0) to 1000 digits", "digits_1000", "digits/1000", 5),
    ],
    ("SciPy `solve_bvp`", "scipy", "scipy_bvp.py"): [
        Line("Falkner-Skan to 1e-10, 100 values of β", "falkner_skan", "falkner_skan", 50),
    ],
    ("SciPy `solve_bvp`, with a guess", "scipy", "scipy_systems.py"): [
        Line("Natural convection, from text to 1e-10", "convection", "typed/convection", 20),
        Line("The nanofluid, likewise", "nanofluid", "typed/nanofluid", 20),
        Line("The compressible plate, likewise", "compressible", "typed/compressible", 20),
    ],
    ("NumPy and SciPy network", "scipy", "numpy_network.py"): [
        Line("Network to 1e-9", "network_1e-9", "train/half_line_24", 3),
        Line("Most accurate network", "network_best", "train/half_line", 5),
        Line("5 neurons, all weights trained, to 1e-4", "compact", "train/compact", 5),
    ],
    ("PyTorch L-BFGS", "torch", "torch_pinn.py"): [
        Line("Network to 1e-4", "pinn", "train/half_line_13", 1000),
    ],
    ("SciPy SLSQP", "scipy", "scipy_slsqp.py"): [
        Line("Ahmad-Bilal fitness to 1e-10, by SQP", "slsqp", "train/ahmad_bilal_sqp", 2),
        Line("The same by Levenberg-Marquardt", "slsqp", "train/ahmad_bilal_lm", 20),
    ],
}


def ours(name: str) -> dict[str, Any]:
    """Return the quickest of five repetitions."""
    options = ["format=json", "repetitions=5", f"filter=^{name}$"]
    output = subprocess.check_output(
        [sys.argv[1], *(f"--benchmark_{option}" for option in options)]
    )
    runs = [run for run in json.loads(output)["benchmarks"] if run["run_type"] == "iteration"]
    best = min(runs, key=lambda run: run["real_time"])
    return {**best, "seconds": best["real_time"] * 1e-9}


def duration(seconds: float) -> str:
    scale, unit = next(pair for pair in ((1, "s"), (1e-3, "ms"), (0, "µs")) if seconds >= pair[0])
    return f"{seconds / (scale or 1e-6):.3g} {unit}"


def print_row(
    work: str, peer: str, theirs: dict[str, Any], mine: dict[str, Any], target: float
) -> None:
    key = next((key for key in ("label", "loss", "error") if key in theirs), None)
    if key == "label":
        fair, accuracy = theirs[key] == mine[key], "same last digits"
    elif key:
        accuracy = f"{theirs[key]:.1e}, {mine[key]:.1e}"
        fair = float(f"{mine[key]:.1e}") <= theirs.get("allowed", float(f"{theirs[key]:.1e}"))
    else:
        fair, accuracy = True, "same numbers"
    ratio = theirs["seconds"] / mine["seconds"]
    verdict = "NOT AS ACCURATE" if not fair else "met" if ratio >= target else "missed"
    times = f"{duration(theirs['seconds'])} | {duration(mine['seconds'])}"
    shown = f"{ratio:.0f}" if ratio >= 100 else f"{ratio:.3g}"
    print(
        f"| {work} | {peer} | {accuracy} | {times} | {shown} | {target:g}, {verdict} |", flush=True
    )


def main() -> None:
    print("| Work | Peer | Error: peer, ours | Peer's time | Ours | Ratio | Target |")
    print("|---|---|---|--:|--:|--:|---|")
    for (peer, environment, script), lines in PEERS.items():
        python = Path(sys.argv[2], environment, "bin", "python")
        output = subprocess.check_output(
            [python, "-B", Path(__file__).with_name(script)], text=True
        )
        measured = {record["line"]: record for record in map(json.loads, output.splitlines())}
        for line in lines:
            print_row(line.work, peer, measured[line.peer], ours(line.ours), line.target)
    for optimizer in ("lm", "sqp"):
        one, two = (ours(f"threads/{optimizer}/{count}/real_time") for count in (1, 2))
        print_row(f"300 `{optimizer}` runs on two threads", "our one thread", one, two, 1.8)


if __name__ == "__main__":
    main()
