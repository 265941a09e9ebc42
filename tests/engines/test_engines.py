"""Takes models through an emitter into the real engine that the environment names."""
import os
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import mesh_files
import oracle
from support import OBLIQUE, SAMPLES, read_sample

ENGINE = os.environ["ENGINE"]
HERE = Path(__file__).parent
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-isystem", os.environ["ENGINE_INCLUDE_DIR"],
          *os.environ["ENGINE_FLAGS"].split()]
TOLERANCE = 1e-12 if ENGINE == "ode" else 2e-5
# Within a step, Newton already turns the tensor and adds gyroscopic torque.
SPIN_TOLERANCE = 1e-12 if ENGINE == "ode" else 1e-3

# As in probe.hpp.
PLACED = oracle.pose([0.7, -1.3, 2.1], oracle.from_quaternion(0.8, 0.2, -0.4, 0.4))
TORQUE_PER_KG = np.array([1, 2, 3])
TIME_STEP = 1 / 200

REFERENCE = {"parts": [{"shape": "inertia", "mass": 10, "products": "tensor", "position": [0.3, -1.1, 0.7],
                        "inertia": {"xx": 4, "yy": 5, "zz": 6, "xy": -1, "xz": 0.5, "yz": -0.7}}]}
MODELS = {"car": read_sample("car"), "human": read_sample("human"), "table": read_sample("table"),
          "reference": REFERENCE, "every shape": oracle.every_shape(seed=1), "again": oracle.every_shape(seed=2)}


def compile_code(*arguments, c99=False):
    compiler = [os.environ["CC"], "-x", "c", "-std=c99"] if c99 else [os.environ["CXX"], "-std=c++17"]
    subprocess.run([*compiler, *STRICT, *arguments], check=True)


def run_probe(tool, model, *flags):
    tool.ok("emit", ENGINE, tool.write(model), *flags, "--name", "probe", "-o", "body.h")
    program = tool.folder / "probe"
    compile_code("-I", tool.folder, HERE / f"{ENGINE}_probe.cpp", os.environ["ENGINE_LIBRARY"],
                 "-pthread", "-ldl", "-o", program)
    seen = defaultdict(dict)
    for line in subprocess.run([program], check=True, capture_output=True, text=True).stdout.splitlines():
        label, index, *values = line.split()
        seen[label][int(index)] = np.array(values, float)
    return seen


def frame(values):
    return oracle.pose(values[:3], values[3:].reshape(3, 3).T)


def assert_near(got, want, tolerance=TOLERANCE):
    np.testing.assert_allclose(got, want, rtol=0, atol=tolerance * max(np.abs(want).max(), 1e-300))


@pytest.mark.parametrize("name", MODELS)
def test_engine_has_the_body_that_was_described(tool, name):
    model = MODELS[name]
    seen = run_probe(tool, model)
    result = tool.compute(model)
    turn = PLACED[:3, :3]

    assert_near(seen["mass"][0], result["mass"])
    assert_near(seen["created_com"][0], result["center_of_mass"])
    assert_near(seen["com"][0], oracle.apply(PLACED, result["center_of_mass"]))
    assert_near(frame(seen["model"][0]), PLACED)
    world_inertia = turn @ result["inertia"] @ turn.T
    acceleration = np.linalg.solve(world_inertia, result["mass"] * TORQUE_PER_KG)
    assert_near(seen["spin"][0] / TIME_STEP, acceleration, SPIN_TOLERANCE)
    for index, point in enumerate(oracle.points(model)):
        assert_near(seen["point"][index], oracle.apply(PLACED, point))

    parts = oracle.solids(model, PLACED)
    assert set(seen["reach"]) == {index for index, part in enumerate(parts) if part.collides}
    for index, part in enumerate(parts):
        pose = frame(seen["part"][index])
        assert_near(pose[:3, 3], part.pose[:3, 3])
        if part.has_own_frame:
            assert_near(pose, part.pose)
        if part.collides:
            # Facets lie inside a curve, by up to 1 - cos²(π/16) of its radius.
            slack = 0.04 * part.radius if part.is_faceted(ENGINE) else 0
            np.testing.assert_allclose(seen["reach"][index], part.reach(), rtol=0, atol=slack + TOLERANCE)

    if name == "car":
        # It has come to rest on its wheels, whose lowest points are at z = 0 in the model.
        assert_near(frame(seen["dropped"][0])[2], [0, 0, 1, 0], 5e-3)


def test_reference_case_matches_the_known_acceleration(tool):
    # The probe turns the model, so turn the tensor back first.
    back = {"parts": [{**REFERENCE["parts"][0], "rotation": {"matrix": PLACED[:3, :3].T.tolist()}}]}
    for_unit_torque = run_probe(tool, back)["spin"][0] / TIME_STEP / 10
    assert_near(for_unit_torque, [0.317607, 0.538613, 0.536371], max(2e-6, SPIN_TOLERANCE))


@pytest.mark.parametrize("form", ["hull", "triangles"])
def test_a_mesh_collides_where_its_corners_are(tool, form):
    wedge = mesh_files.prism([(1, 0), (2, 0), (2, 0.3), (1.2, 0.4), (1, 1)], 0.5, 1.1)
    tool.write(mesh_files.obj(wedge), "wedge.obj")
    placed = {"density": 50, "repeat": {"mirror": "y"}, **OBLIQUE}
    seen = run_probe(tool, {"parts": [{"shape": "mesh", "file": "wedge.obj", **placed}]}, "--meshes", form)
    corners = [list(corner) for corner in mesh_files.indexed(wedge)[0]]
    for index, part in enumerate(oracle.solids({"parts": [{"shape": "hull", "points": corners, **placed}]}, PLACED)):
        got, want = seen["reach"][index], np.array(part.reach())
        if (ENGINE, form) == ("ode", "triangles"):
            # ODE bounds a triangle mesh by the turned box of its own bounds.
            box = [list(corner) for corner in mesh_files.indexed(mesh_files.box((1, 0, 0.5), (2, 1, 1.1)))[0]]
            want = oracle.solids({"parts": [{"shape": "hull", "points": box, **placed}]}, PLACED)[index].reach()
        assert_near(got, want, 2e-5)


def test_headers_with_awkward_names_share_one_program(tool):
    names = ['a"b', "a b", "a_b", "a_b_2", "*/ int", "for", "??/", "車輪", "車体", "@NAME@", "back\\", "new\nline", "1", ""]
    model = {"parts": [{"name": name, "shape": "sphere", "radius": 1, "mass": 1} for name in names],
             "points": {name: [1, 2, 3] for name in names}}
    tool.ok("emit", ENGINE, tool.write(model), "--name", "3 wheeler", "-o", "one.h")
    tool.ok("emit", ENGINE, SAMPLES / "car.json", "-o", "two.h")
    source = tool.write('#include "one.h"\n#include "two.h"\n#include "one.h"\n', "both.cpp")
    precisions = {"ode": [[]], "newton3": [[], ["-D_NEWTON_USE_DOUBLE"]], "newton4": [[], ["-DD_NEWTON_USE_DOUBLE"]]}
    for precision in precisions[ENGINE]:
        compile_code("-fsyntax-only", *precision, tool.folder / source)
    if ENGINE == "ode":
        compile_code("-fsyntax-only", tool.folder / source, c99=True)
