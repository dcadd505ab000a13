import _thread
import ast
import math
import multiprocessing
import signal
import subprocess
import sys
import threading
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import blasius

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
ETA = np.linspace(0, 8, 41)


def test_reference_takes_any_shape_and_layout():
    rng = np.random.default_rng(1)
    profile = blasius.solve(beta=0.5)
    for shape in [(), (0,), (5,), (3, 1, 4), (70_000, 2)]:
        eta = rng.uniform(0, 20, shape).T
        values = profile(eta)
        assert values.shape == (3, *eta.shape)
        assert np.array_equal(values.reshape(3, -1), profile(eta.ravel()))
    assert blasius.reference([1, 5])[1] == pytest.approx([0.3297800312, 0.9915419002], abs=1e-10)
    assert blasius.solve(prandtl=7).temperature(0)[1] == pytest.approx(-0.645921979, abs=1e-9)


def test_constants_and_tables_to_n_digits():
    assert blasius.constants()["fpp0"] == 0.3320573362151963
    assert blasius.constants(20, beta=-0.1)["fpp0"] == Decimal("0.31926975984254337012")
    assert blasius.constants(wall_velocity=1)["eta99"] is None
    assert blasius.constants(U=10, nu=1e-5, x=1)["cf"] == pytest.approx(0.664115e-3, rel=1e-6)
    assert blasius.table("1", digits=5).render("csv") == "eta,f,fp,fpp\n1,0.16557,0.32978,0.32301\n"


def test_train_save_load(tmp_path):
    training = blasius.train("half-line", sakiadis=True)
    assert training.converged == 1
    assert training.runs[0]["max_error"] < 1e-11
    training.model.save(tmp_path / "net.json")
    assert np.array_equal(blasius.load(tmp_path / "net.json")(ETA), training.model(ETA))
    with pytest.raises(blasius.NotConverged):
        _ = blasius.train("mutuk", as_printed=True, runs=1).model


def test_check_takes_arrays_mappings_and_numpy_files(tmp_path):
    f, fp, _ = blasius.reference(ETA)
    columns = np.column_stack([ETA, f, fp])
    np.savetxt(tmp_path / "a.txt", columns, header="eta f fp")
    np.save(tmp_path / "b.npy", np.asfortranarray(columns))
    np.save(tmp_path / "c.npy", columns.astype(">f4"))
    files = sorted(tmp_path.iterdir())
    result = blasius.check(*files, {"eta": ETA, "f": f}, eta=ETA[:, None], fp=fp, tol=1e-6)
    assert result.passed
    assert [file["rows"] for file in result.files] == [41] * 5
    assert not blasius.check(eta=ETA, fp=fp * math.nan)


def test_the_assertion_explains():
    fp = blasius.reference(ETA, scaling="hartree")[1]
    blasius.assert_matches(eta=ETA, fp=fp, scaling="hartree")
    with pytest.raises(AssertionError, match="match hartree scaling"):
        blasius.assert_matches(eta=ETA, fp=fp)


def test_results_show_as_tables_in_a_notebook():
    mine = {"name": "<b>", "eta": ETA, "f": blasius.reference(ETA)[0]}
    for result in (
        blasius.constants(),
        blasius.table(),
        blasius.train(),
        blasius.check(mine),
        blasius.compare(mine, sources=["howarth"]),
        blasius.audit(),
    ):
        assert "<table>" in result._repr_html_()
        assert "<b>" not in result._repr_html_()


def test_errors_carry_the_programs_message():
    with pytest.raises(blasius.NoSolution) as raised:
        blasius.solve(beta=-0.3)
    program = subprocess.run(
        ["blasius", "constants", "--beta=-0.3"], capture_output=True, text=True
    )
    assert program.stderr == f"blasius: {raised.value}\n"
    with pytest.raises(ValueError, match="negative"):
        blasius.reference([1, -1])
    with pytest.raises(blasius.InvalidInput, match="differ in length"):
        blasius.check(eta=[1, 2], fp=[1])
    with pytest.raises(TypeError, match="betta"):
        blasius.solve(betta=1)


def test_remedies_are_spelled_as_keywords():
    fp = blasius.reference(ETA, beta=0)[1]
    assert 'try scaling="hartree"' in blasius.check(eta=ETA, fp=fp).render()
    with pytest.raises(blasius.InvalidInput, match='columns="eta=2,fp=1"') as raised:
        blasius.check({"a": fp, "b": ETA}, beta=0)
    assert raised.value.settings == {"columns": "eta=2,fp=1"}
    with pytest.raises(blasius.InvalidInput, match=r"^neurons= is from"):
        blasius.train(neurons=0)


def test_mappings_and_archives_are_read_as_files_are(tmp_path):
    f, fp, _ = blasius.reference(ETA, m=Fraction(1, 3))
    for error, passed in [(0, True), (0.1, False)]:
        columns = {"x": ETA, "f_exact": f, "f_pred": f, "df_dx": fp + error}
        np.savez_compressed(tmp_path / "a.npz", loss=np.ones(7), note="text", **columns)
        result = blasius.check(columns, tmp_path / "a.npz", m="1/3")
        assert [file["passed"] for file in result.files] == [passed] * 2


def test_typed_flows_take_their_parameters_as_keywords():
    sheet = {"flow": "stretching-sheet", "M": 3, "lambda_": 0}
    assert blasius.constants(20, **sheet)["fpp0"] == -2
    f, _, _, theta, _ = blasius.reference(ETA, **sheet)
    assert f == pytest.approx((1 - np.exp(-2 * ETA)) / 2, abs=1e-15)
    assert blasius.check(eta=ETA, f=f, theta=theta, tol=1e-14, **sheet)
    disk = blasius.solve(flow=blasius.flows()["rotating-disk"])
    assert disk.components == ["F", "Fp", "G", "Gp", "H"]
    assert not blasius.check(eta=ETA, G=disk.value("F", ETA), flow="rotating-disk")
    with pytest.raises(blasius.InvalidInput, match="did you mean Pr"):
        blasius.solve(flow="nanofluid", pr=1)
    swept = blasius.sweep({"S": np.array([1.9, 2.5])}, flow="shrinking-sheet", branches="all")
    assert [row["fpp0"] for row in swept.rows] == [None, 2, 0.5]


def test_the_stubs_list_every_flow_option():
    stubs = ast.parse((Path(__file__).parents[1] / "blasius" / "_core.pyi").read_text())
    (flow,) = (node for node in stubs.body if getattr(node, "name", "") == "_Flow")
    assert tuple(field.target.id for field in flow.body) == blasius.FLOW_OPTIONS


def train_in_threads(optimizer):
    return len(blasius.train("mutuk", optimizer=optimizer, runs=4, threads=2).runs)


def test_training_goes_on_after_a_fork():
    assert train_in_threads("ast-inp") == 4
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(train_in_threads, ["lm", "ast-inp"]).get(timeout=120) == [4, 4]


@pytest.mark.parametrize(
    "call",
    [
        lambda: blasius.table("0:0.0001:100", digits=1000),
        lambda: blasius.train("ahmad-bilal", neurons=60, runs=100_000),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    # Either call would take hours, and the timer needs the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_solver_example_ends_in_a_latex_table():
    latex = subprocess.check_output([sys.executable, EXAMPLES / "score_solver.py"], text=True)
    assert "Picard" in latex
    assert "\\toprule" in latex


@pytest.mark.parametrize(("overshoot", "failures"), [(1.0, 0), (1.02, 1)])
def test_ci_example_gates_and_publishes_junit(tmp_path, overshoot, failures):
    y = np.linspace(0, 0.008, 30)
    eta = y * math.sqrt(10 / (1.5e-5 * 0.5))
    f, fp, _ = blasius.reference(eta)
    u, v = 10 * overshoot * fp, (eta * fp - f) / 2 * math.sqrt(10 * 1.5e-5 / 0.5)
    np.savetxt(tmp_path / "line_U.xy", np.column_stack([y, u, v, 0 * u]))
    step = subprocess.run([EXAMPLES / "ci_gate.sh", tmp_path / "line_U.xy", tmp_path / "out"])
    assert step.returncode == failures
    assert ElementTree.parse(tmp_path / "out/junit.xml").getroot().get("failures") == str(failures)


def test_a_field_from_arrays_or_a_file_gets_stations_a_report_and_a_baseline(tmp_path):
    x, y = np.meshgrid(np.linspace(0.1, 1, 40), np.linspace(0, 0.12, 40))
    u = 2 * blasius.reference(y * np.sqrt(2 / (2e-4 * x)))[1]
    options = {"U": 2, "nu": 2e-4, "stations": "0.3,0.6", "against": "own-edge"}
    result = blasius.check({"x": x, "y": y, "u": u}, **options)
    assert result.passed
    assert result.files[0]["stations"][1]["cf_sqrt_re"] == pytest.approx(0.66411467)
    result.report(tmp_path / "report.html")
    assert "passes" in (tmp_path / "report.html").read_text()

    (tmp_path / "old.json").write_text(result.render("json"))
    np.savez(tmp_path / "worse.npz", x=x[0], y=y[:, 0], u=(u + 1e-4 * u * (2 - u)).T)
    assert blasius.check(tmp_path / "worse.npz", **options)
    assert not blasius.check(tmp_path / "worse.npz", baseline=tmp_path / "old.json", **options)


def test_marching_the_grid_study_and_inlets_stand_alone(tmp_path):
    layer = blasius.march(lambda x: -x / (1 - x), to=0.2)
    assert layer.at(0.05)([0, 1])[2, 0] == pytest.approx(0.244073046, abs=1e-8)
    assert layer.at(0.05).v(np.zeros(2)) == pytest.approx(0, abs=1e-9)
    assert layer.separation == pytest.approx(0.1198, abs=5e-5)
    study = blasius.grid_convergence([1, 1.5, 2], [6.063, 5.972, 5.863])
    assert study["extrapolated"] == pytest.approx(6.1685, abs=5e-5)
    blasius.write_boundary_data(tmp_path / "inlet", "0,1", U=2, nu=1e-5, x=0.2)
    assert "(2 0.0086" in (tmp_path / "inlet/0/U").read_text()
    assert "MARKER_TAG= left" in blasius.su2_inlet("0,1", U=2, nu=1e-5, x=0.2, marker="left")


def test_a_network_of_a_typed_flow_gives_every_component(tmp_path):
    blasius.train(flow="rotating-disk", S=1).model.save(tmp_path / "disk.json")
    model = blasius.load(tmp_path / "disk.json")
    eta = np.linspace(0, 9, 12).reshape(3, 4)
    assert model.components == ["F", "Fp", "G", "Gp", "H"]
    assert model(eta) == pytest.approx(blasius.reference(eta, flow="rotating-disk", S=1), abs=1e-12)
