"""Trains half-line at seeded points in each catalogue entry's ranges, and counts the outcomes."""

import json
import math
import os
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

RUNS_AN_ENTRY = 295
CATALOGUE = Path(__file__).parent.parent / "data/flows"


def draw(dice: random.Random, low: float, high: float) -> float:
    """Evenly, or evenly in the logarithm where the range is wide."""
    if low > 0 and high / low > 20:
        return math.exp(dice.uniform(math.log(low), math.log(high)))
    return dice.uniform(low, high)


def train(options: list[str]) -> dict[str, Any]:
    command = ["blasius", "train", "half-line", "--format", "json", *options]
    run: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True).stdout)["runs"][0]
    return run


def main() -> None:
    dice = random.Random(11)
    print("entry, runs, converged, to 1e-9, worst error, worst error over estimate, median seconds")
    for path in sorted(CATALOGUE.glob("*.flow")):
        ranges = re.findall(r"^(\w+) = \S+\s+# (\S+) to ([^:\s]+)", path.read_text(), re.MULTILINE)
        jobs = [
            ["--flow", path.stem, "--seed", str(seed)]
            + [f"--set={name}={draw(dice, float(a), float(b)):.4g}" for name, a, b in ranges]
            for seed in range(RUNS_AN_ENTRY)
        ]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = list(pool.map(train, jobs))
        good = [run for run in runs if run["converged"]]
        errors = [run["max_error"] for run in good]
        ratio = max(run["max_error"] / run["error_estimate"] for run in good)
        counts = f"{len(runs)}, {len(good)}, {sum(error <= 1e-9 for error in errors)}"
        seconds = median(run["seconds"] for run in runs)
        print(f"{path.stem}, {counts}, {max(errors):.1e}, {ratio:.1f}, {seconds:.3f}", flush=True)


if __name__ == "__main__":
    main()
