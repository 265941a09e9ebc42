import numpy as np
import pytest

import oracle
from support import OBLIQUE, assert_same_body, model_of

CORNERS = [[x, y, z] for x in (-0.2, 0.2) for y in (-0.15, 0.15) for z in (-0.1, 0.1)]
BOX = {"shape": "box", "size": [0.4, 0.3, 0.2]}


def tank(shape, fill, **more):
    return model_of({**shape, "density": 720, "fill": fill, **OBLIQUE}, **more)


def by_columns(radius, length, has_caps, level, steps=700):
    """The liquid of a tilted round tank, summed over thin columns along its axis."""
    turn = oracle.rotation_of(OBLIQUE["rotation"])
    up = turn.T @ [0, 0, 1]
    nodes, weights = np.polynomial.legendre.leggauss(steps)
    latitude, angle = np.meshgrid((nodes + 1) * np.pi / 4, (np.arange(steps) + 0.5) * 2 * np.pi / steps)
    x, y = radius * np.sin(latitude) * np.cos(angle), radius * np.sin(latitude) * np.sin(angle)
    area = radius ** 2 * np.sin(latitude) * np.cos(latitude) * weights * np.pi / 4 * 2 * np.pi / steps
    end = length / 2 + has_caps * radius * np.cos(latitude)
    top = np.clip((level - up[0] * x - up[1] * y) / up[2], -end, end)
    # Two Gauss points on each column are exact for second moments.
    points = np.concatenate([np.stack([x, y, (top - end) / 2 + side * (top + end) / 12 ** 0.5], -1).reshape(-1, 3) for side in (-1, 1)])
    masses = np.tile(720 * area * (top + end) / 2, (2, 1)).ravel()
    points = points @ turn.T + OBLIQUE["position"]
    center = masses @ points / masses.sum()
    second = (points - center).T * masses @ (points - center)
    return {"mass": masses.sum(), "center_of_mass": center, "inertia": np.trace(second) * np.eye(3) - second}


@pytest.mark.parametrize("level", [-0.2, 0.03, 0.21])
@pytest.mark.parametrize("shape, length", [("cylinder", 0.7), ("capsule", 0.5), ("sphere", 0)])
def test_round_tanks_against_integration(tool, shape, length, level):
    want = by_columns(0.25, length, shape != "cylinder", level)
    sizes = {"shape": shape, "radius": 0.25, **({"length": length} if length else {})}
    assert_same_body(tool.compute(tank(sizes, f"{float(want['mass'])!r} kg")), want, 1e-6)


def test_a_spherical_cap_in_closed_form(tool):
    r, h = 0.25, 0.11
    result = tool.compute(tank({"shape": "sphere", "radius": r}, h * h * (3 * r - h) / (4 * r ** 3)))
    assert result["center_of_mass"][2] == pytest.approx(0.7 - 3 * (2 * r - h) ** 2 / (4 * (3 * r - h)), rel=1e-13)


def test_a_half_full_drum_on_its_side(tool):
    result = tool.compute(model_of({"shape": "cylinder", "axis": "y", "radius": 0.3, "length": 1, "density": 1, "fill": 0.5}))
    assert result["center_of_mass"][2] == pytest.approx(-4 * 0.3 / (3 * np.pi), rel=1e-13)


def test_a_corner_of_a_box_is_a_tetrahedron(tool):
    up = oracle.rotation_of(OBLIQUE["rotation"]).T @ [0, 0, 1]
    lowest = -np.sign(up) * BOX["size"] / 2
    corners = [lowest, *(lowest + 0.02 / up[i] * np.eye(3)[i] for i in range(3))]
    want = tool.compute(model_of({"shape": "hull", "points": np.array(corners).tolist(), "density": 720, **OBLIQUE}))
    assert_same_body(tool.compute(tank(BOX, f"{want['mass']!r} kg")), want, 1e-12)


def test_every_form_of_one_tank_agrees(tool):
    faces = "1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"
    tool.write("".join(f"v {x} {y} {z}\n" for x, y, z in CORNERS) + "".join(f"f {face}\n" for face in faces), "box.obj")
    want = tool.compute(tank(BOX, 0.3))
    for shape, fill in [(BOX, "30%"), (BOX, "7.2 L"), (BOX, "5184 g"), ({"shape": "hull", "points": CORNERS}, 0.3),
                        ({"shape": "mesh", "file": "box.obj"}, 0.3)]:
        assert_same_body(tool.compute(tank(shape, fill)), want, 1e-12)


def test_liquid_settles_in_each_copy_and_along_the_up_axis(tool):
    spun = {**BOX, "density": 720, "fill": 0.25, "repeat": {"count": 2, "rotation": {"axis": "x", "angle": 180}}}
    parts = tool.compute(model_of(spun, overlap="add", axes={"forward": "+x", "up": "-y"}), "--parts")["parts"]
    np.testing.assert_allclose([part["center_of_mass"] for part in parts], [[0, 0.1125, 0]] * 2, atol=1e-15)


@pytest.mark.parametrize("more, says", [({"fill": "25 L"}, "24 L"), ({"fill": 40}, "fraction"), ({"fill": -0.1}, "zero or more"),
                                        ({"fill": "18 kg"}, "17.28 kg"), ({"fill": 0.5, "wall": 0.01}, "two parts")])
def test_what_a_tank_cannot_hold(tool, more, says):
    error = tool.error(model_of({**BOX, "density": 720, **more}))
    assert says in error["message"] + error["hint"]
