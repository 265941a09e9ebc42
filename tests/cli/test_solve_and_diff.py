import numpy as np
import pytest

from support import CUBE, OBLIQUE, SAMPLES, codes_of, model_of

CAR = SAMPLES / "race_car.json"


def ballasted(ballast):
    return model_of({**CUBE, "size": [100] * 3, "mass": 10, "position": [1000, 0, 0]}, {"shape": "point", "mass": "ballast", "position": [100, 0, 0]},
                    parameters={"ballast": ballast}, units={"length": "mm"})


@pytest.mark.parametrize("ballast", [{"default": "0 g", "min": 0, "max": 9000}, {"default": "1 lb", "min": 0}, "0 kg"])
def test_ballast_in_closed_and_open_ranges(tool, ballast):
    solution = tool.json("solve", tool.write(ballasted(ballast)), "--vary", "ballast", "--target", "com.x=700")
    assert solution["reached"] and solution["parameters"]["ballast"] == pytest.approx(5, rel=1e-11)


def test_out_of_reach_gives_the_nearest(tool):
    model = tool.write(ballasted({"default": "1 kg", "min": 0, "max": 2}))
    solution = tool.json("solve", model, "--vary", "ballast", "--target", "com.x=0.7 m", status=1)
    assert solution["parameters"] == {"ballast": 2} and solution["targets"][0]["value"] == pytest.approx(0.85)
    assert codes_of(solution) == ["target-unreachable"]


def test_two_targets_hold_when_the_printed_values_are_set(tool):
    text = tool.ok("solve", CAR, "--case", "finish", "--vary", "ballast", "ballast_x", "--target", "mass=560", "--target", "front_percent=45%")
    result = tool.json(CAR, "--case", "finish", *text.split("To use it:")[1].splitlines()[0].split())
    assert [result["mass"], result["quantities"]["front_percent"]] == pytest.approx([560, 45], rel=1e-9)


def test_of_two_solutions_it_takes_the_nearer_and_says_so(tool):
    model = model_of(CUBE, {"shape": "point", "mass": 1, "position": ["x", 0, 0]}, parameters={"x": {"default": -0.5, "min": -3, "max": 3}})
    solution = tool.json("solve", tool.write(model), "--vary", "x", "--target", "inertia.zz=2 + 1/6")
    assert solution["parameters"]["x"] == pytest.approx(-2) and codes_of(solution) == ["solution-not-unique"]


@pytest.mark.parametrize("vary, target", [("balast", "mass=1"), ("ballast", "mas=1"), ("ballast", "mass"), ("ballast,fuel", "mass=1"),
                                          ("ballast", "mass=1 m")])
def test_bad_requests(tool, vary, target):
    assert len(tool.errors("solve", CAR, "--vary", vary, "--target", target)) == 1


@pytest.fixture
def versions(tool):
    fixed = [{**CUBE, "mass": 90 + i, "position": [i, -i, 2]} for i in range(2)]
    old = model_of(*fixed, {**CUBE, "name": "seat", **OBLIQUE}, {**CUBE, "name": "spare", "mass": 2}, {**CUBE, "name": "a", "mass": 7})
    new = model_of({**CUBE, "name": "lamp", "mass": 3, "position": [1, 2, 3]}, *fixed, {**CUBE, "name": "seat"}, {**CUBE, "name": "b", "mass": 7})
    return tool.write(old, "old.json"), tool.write(new, "new.json")


def test_the_parts_account_for_the_whole_change(tool, versions):
    result = tool.json("diff", *versions, status=1)
    assert {part["path"]: part["status"] for part in result["parts"]} == {"lamp": "added", "spare": "removed", "seat": "changed"}
    old, new = map(tool.json, versions)
    about_old = tool.json("new.json", "--about=" + ",".join(map(repr, old["center_of_mass"])))["about"]
    for key, after in (("mass", new), ("center_of_mass", new), ("inertia", about_old)):
        np.testing.assert_allclose(result["change"][key], np.subtract(new[key], old[key]), atol=1e-12)
        np.testing.assert_allclose(np.sum([part[key] for part in result["parts"]], axis=0), np.subtract(after[key], old[key]), atol=1e-12)
    assert "| lamp | added | +3 |" in tool.ok("diff", *versions, "--format", "markdown", status=1)


@pytest.mark.parametrize("flags, exceeded", [
    (["--tolerance", "20%"], []), (["--tolerance", "0.006"], ["center_of_mass", "inertia"]), (["--mass-tolerance", "1"], []),
    (["--mass-tolerance", "999 g"], ["mass"]), (["--tolerance", "1", "--com-tolerance", "1 mm"], ["center_of_mass"]),
])
def test_tolerances(tool, versions, flags, exceeded):
    assert tool.json("diff", *versions, *flags, status=int(bool(exceeded)))["exceeded"] == exceeded


def test_no_change(tool):
    assert tool.json("diff", CAR, CAR)["parts"] == []
