"""Times `blasius check` on whole fields, beside VTK merely reading them. Needs VTK's Python module.

Our time is the whole process's. VTK's is that of its reader alone, with the library loaded.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import vtkStructuredGrid
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader, vtkXMLUnstructuredGridWriter

NU = 1e-5
REPEATS = 5
# foamToVTK writes the first, SU2 the second, and ParaView the third.
ENCODINGS = ("base64", "raw", "compressed")


def write_plate(path: Path, columns: int, rows: int, encoding: str) -> None:
    """Blasius's layer in the cells of a graded mesh, one cell thick."""
    command = ["blasius", "reference", "--eta", "0:0.005:12", "--format", "csv"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    eta, f, fp, _ = np.loadtxt(text.splitlines(), delimiter=",", skiprows=1).T
    x = np.sinh(4 * np.linspace(-0.5, 1, columns // 3 * 3 + 1)) / np.sinh(4)
    y = 0.5 * np.expm1(6.4 * np.linspace(0, 1, rows + 1)) / np.expm1(6.4)
    corners = np.stack(np.meshgrid([0, 0.01], y, x, indexing="ij")[::-1], axis=-1)
    along, across = np.meshgrid((x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2)
    height = across / np.sqrt(NU * np.abs(along))
    u = np.where(along > 0, np.interp(height, eta, fp), 1)
    v = (along > 0) * np.interp(height, eta, (eta * fp - f) / 2) * np.sqrt(NU / np.abs(along))

    grid = vtkStructuredGrid()
    grid.SetDimensions(len(x), len(y), 2)
    grid.SetPoints(vtkPoints())
    grid.GetPoints().SetData(numpy_to_vtk(corners.reshape(-1, 3).astype("f4"), deep=True))
    for name, values in {"U": np.stack([u, v, 0 * u], axis=-1), "p": -v * v / 2}.items():
        array = numpy_to_vtk(values.reshape(u.size, -1).astype("f4"), deep=True)
        array.SetName(name)
        grid.GetCellData().AddArray(array)
    unstructured = vtkAppendFilter()
    unstructured.AddInputData(grid)
    writer = vtkXMLUnstructuredGridWriter()
    writer.SetInputConnection(unstructured.GetOutputPort())
    writer.SetFileName(str(path))
    writer.SetIdTypeToInt32()
    writer.EncodeAppendedDataOff()
    if encoding == "base64":
        writer.SetDataModeToBinary()
    if encoding != "compressed":
        writer.SetCompressorTypeToNone()
    writer.Write()


def read(paths: list[Path]) -> None:
    for path in paths:
        reader = vtkXMLUnstructuredGridReader()
        reader.SetFileName(str(path))
        reader.Update()


def check(paths: list[Path]) -> float:
    """Returns the largest process's memory, in MB."""
    command = [
        "blasius",
        "check",
        *map(str, paths),
        "--U",
        "1",
        "--nu",
        str(NU),
        "--format",
        "json",
    ]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError("the exact field did not pass")
    return usage.ru_maxrss / 1024


def quickest(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return min(once() for _ in range(REPEATS))


def main() -> None:
    studies = [("Three grids, 19,000 cells", "base64", [(39, 24), (78, 48), (156, 96)])]
    studies += [("A million cells", encoding, [(1251, 800)]) for encoding in ENCODINGS]
    studies += [("Four million cells", "base64", [(2502, 1600)])]
    print(
        "| Field | Encoding | VTK reads it | `check` | Ratio | Memory |\n|---|---|--:|--:|--:|--:|"
    )
    for name, encoding, grids in studies:
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{columns}.vtu") for columns, _ in grids]
            # In a child, so that its memory is not counted as ours.
            if (child := os.fork()) == 0:
                for path, (columns, rows) in zip(paths, grids, strict=True):
                    write_plate(path, columns, rows, encoding)
                os._exit(0)
            os.waitpid(child, 0)
            memory = check(paths)
            ours, theirs = quickest(partial(check, paths)), quickest(partial(read, paths))
        times = f"{theirs:.3f} s | {ours:.3f} s | {ours / theirs:.2f}"
        print(f"| {name} | {encoding} | {times} | {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
