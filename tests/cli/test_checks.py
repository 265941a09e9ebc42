import json

import numpy as np
import pytest

from support import CUBE, OBLIQUE, SAMPLES, codes_of, model_of

UNIT = {"default": 1, "min": 0, "max": 1}


def point(mass, x, **more):
    return {"shape": "point", "mass": mass, "position": [x, 0, 0], **more}


def result_of(tool, model, *flags, status=0):
    [result] = tool.json("check", tool.write(model), *flags, status=status)["checks"]
    return result


def test_the_lowest_centre_is_where_the_surface_reaches_it(tool):
    shell = {**CUBE, "position": [0, 0, 0.5], "role": "mass"}
    model = model_of(shell, {"shape": "box", "size": [1, 1, 1], "density": 24, "fill": "level", "position": [0, 0, 0.5]},
                     parameters={"level": UNIT}, checks=[{"quantity": "com.z", "min": 0.17, "sweep": ["level"]}])
    result = result_of(tool, model, status=1)
    assert result["value"] == pytest.approx(1 / 6, rel=1e-13) and result["parameters"]["level"] == pytest.approx(1 / 6, rel=1e-6)
    assert result["margin"] == pytest.approx(1 / 6 - 0.17) and (result["min"], result["max"]) == (0.17, None)


def test_an_extreme_inside_two_ranges_among_fixed_parts_and_groups(tool):
    bump = "3 - (a - 0.37)^2 - 2 * (b - 0.61 - 0.3 * (a - 0.37))^2"
    group = {"parts": [point(2, 1), point(bump, 0, tolerance={"mass": "10%"})], "repeat": {"mirror": "y"}, **OBLIQUE}
    model = model_of(point(5, 2, tolerance={"mass": 1}), group, parameters={"a": UNIT, "b": UNIT},
                     checks=[{"quantity": "mass", "max": 20, "sweep": ["a", "b"], "tolerances": "worst_case"}])
    result = result_of(tool, model)
    assert result["value"] == pytest.approx(16.6, rel=1e-12) and result["parameters"] == pytest.approx({"a": 0.37, "b": 0.61}, abs=1e-5)


def test_one_tank_empty_is_worse_than_both_or_neither(tool):
    model = model_of(point(10, 1), point("2 * front", 0), point("2 * aft", 2), parameters={"front": UNIT, "aft": UNIT},
                     cases={"dry": {"front": 0, "aft": 0}}, checks=[{"quantity": "com.x", "max": 1.1}])
    assert result_of(tool, model)["value"] == 1
    model["checks"][0]["sweep"] = ["front", "aft"]
    result = result_of(tool, model, status=1)
    assert result["value"] == pytest.approx(14 / 12) and result["parameters"] == {"front": 0, "aft": 1}


def test_cases_severities_and_inclusive_limits(tool):
    def run(check, *flags, status=0):
        model = model_of(point("m", 0), point(0.2, 1), parameters={"m": 0.1}, cases={"heavy": {"m": 5}}, checks=[{"quantity": "mass", **check}])
        return tool.json("check", tool.write(model), *flags, status=status)
    assert run({"max": 0.3, "cases": ["default"]})["checks"][0]["margin"] == 0
    failed = run({"max": "300 g"}, status=1)
    assert failed["checks"][0]["case"] == "heavy" and codes_of(failed) == ["check-failed"]
    assert (tool.folder / "m.json").read_text().splitlines()[failed["diagnostics"][0]["line"]].strip() == '"quantity": "mass",'
    assert run({"max": 1}, "--case", "default")["passed"] and run({"max": 1}, "--set", "m=0.5")["passed"]
    assert run({"max": 1, "severity": "warning"})["passed"] and not run({"max": 1, "severity": "warning"}, "--strict", status=1)["passed"]
    assert codes_of(run({"max": 1, "cases": ["heavy"]}, "--case", "default")) == ["check-skipped"]


@pytest.mark.parametrize("tolerances, half_width", [("worst_case", 0.2), ("rss", 0.02 ** 0.5)])
def test_tolerances_can_cross_the_notch_of_an_envelope(tool, tolerances, half_width):
    parts = [point(1, x, tolerance={"position": [0.2, 0, 0]}) for x in (0, 2)]
    for tip, status in ((1.999, 1), (2.001, 0)):
        notched = [[0, 0], [3, 0], [3, 4], [1.1, 4], [1.09, tip], [1.08, 4], [0, 4]]
        check = {"envelope": {"x": "com.x", "y": "mass", "polygon": notched}, "tolerances": tolerances}
        assert not result_of(tool, model_of(*parts, checks=[check]), status=status)["bound"]
    limit = {"quantity": "com.x", "max": 2, "tolerances": tolerances}
    assert result_of(tool, model_of(*parts, checks=[limit]))["value"] == pytest.approx(1 + half_width)


def test_a_bound_says_so(tool):
    model = model_of({**CUBE, "tolerance": {"inertia": {"xx": 0.01}}}, checks=[{"quantity": "inertia.xx", "max": 1, "tolerances": "worst_case"}])
    result = result_of(tool, model)
    assert result["bound"] and result["value"] == pytest.approx(1 / 6 + 0.01) and "(a bound)" in tool.ok("check", "m.json")


def test_contributors_and_copies(tool):
    model = model_of(point(10, 0, name="big", tolerance={"mass": "20%"}), point(1, 1, name="bolt", tolerance={"mass": 1},
                     repeat={"count": 4, "offset": [0, 1, 0]}))
    got = tool.compute(model)["uncertainty"]
    assert got["rss"]["mass"] == pytest.approx(8 ** 0.5) and got["worst_case"]["mass"] == [8, 20]
    assert got["contributors"]["mass"][:2] == [{"path": "big", "share": 0.5}, {"path": "bolt[0]", "share": 0.125}]


def test_an_error_inside_a_sweep_names_the_values(tool):
    model = model_of(point("a - 0.5", 0), point(1, 1), parameters={"a": UNIT}, checks=[{"quantity": "mass", "max": 9, "sweep": ["a"]}])
    assert "at a = 0" in tool.json("check", tool.write(model), status=2)["diagnostics"][0]["message"]


@pytest.mark.parametrize("check, code", [
    ({"quantity": "mass"}, "missing-key"), ({"quantity": "mass", "min": 2, "max": 1}, "out-of-range"),
    ({"quantity": "tip_angle", "min": 1}, "missing-key"), ({"quantity": "mass", "max": "1 m"}, "wrong-dimension"),
    ({"quantity": "mass", "max": 1, "cases": ["none"]}, "unknown-name"), ({"quantity": "mass", "max": 1, "sweep": ["a"]}, "missing-key"),
    ({"envelope": {"x": "mass", "y": "com.x", "polygon": [[0, 0], [1, 1], [1, 0], [0, 1]]}}, "shape-invalid"),
])
def test_checks_that_make_no_sense(tool, check, code):
    assert tool.error(model_of(CUBE, parameters={"a": 1}, checks=[check]))["code"] == code


@pytest.mark.parametrize("sample, old, new, failing", [
    ("race_car", '"default": "1900 mm"', '"default": "900 mm"', "balance"), ("drone", "[880, 0, 10]", "[1150, 0, 10]", "centre of gravity")])
def test_the_samples_fail_as_they_say(tool, sample, old, new, failing):
    tool.write((SAMPLES / "avionics.csv").read_text(), "avionics.csv")
    changed = tool.write((SAMPLES / f"{sample}.json").read_text().replace(old, new))
    assert [check["name"] for check in tool.json("check", changed, status=1)["checks"] if not check["passed"]] == [failing]


def steel(shape="box", **more):
    return {"shape": shape, **({"size": [1, 2, 3]} if shape == "box" else {}), "material": "steel", **more}


def warnings_of(tool, *parts, **more):
    return codes_of(tool.json("check", tool.write(model_of({"parts": list(parts), **OBLIQUE}, **more))))


BORE = {"shape": "cylinder", "radius": 0.2, "length": 3, "material": "steel", "subtract": True}


@pytest.mark.parametrize("parts, codes", [
    ([steel(), steel(position=[1, 0.5, 0]), steel("sphere", radius=0.5, position=[0, 0, 2])], []),
    ([steel(), steel(position=[0.5, 0, 0])], []),
    ([steel(), steel(position=[0.5, 0, 0], material="oak")], ["solids-overlap"]),
    ([steel(), steel(position=[0.5, 0, 0], material="oak", allow=["solids-overlap"])], []),
    ([steel(), {**CUBE, "mass": 500}], []),
    ([steel(), BORE, {**BORE, "subtract": False}], []),
    ([steel("tube", radius=1, inner_radius=0.5, length=1), steel("cylinder", radius=0.5, length=2)], []),
    ([steel(wall=0.1), {"shape": "box", "size": [0.8, 1.8, 2.8], "material": "water", "fill": 0.4}], []),
    ([steel(), {**BORE, "length": 3.05}], []),
    ([{"overlap": "add", "parts": [steel(), {**BORE, "length": 3.05}]}], ["cut-out-outside"]),
    ([{"overlap": "add", "parts": [steel(), BORE, {**BORE, "position": [0.1, 0, 0]}]}], ["cut-out-outside"] * 2),
    ([{"overlap": "add", "parts": [steel(material="aluminium"), BORE]}], ["cut-out-outside"]),
    ([steel(), steel(position=[1, 0, 0]), {**BORE, "position": [0.5, 0, 0]}], []),
    ([{"shape": "sphere", "radius": 1, "density": 7.85}], ["density-implausible"]),
    ([{"shape": "sphere", "radius": 0.001, "mass": 5}], ["density-implausible"]),
])
def test_built_in_warnings(tool, parts, codes):
    assert warnings_of(tool, *parts) == codes
    warnings = [found["code"] for found in tool.json("m.json")["diagnostics"] if found["severity"] == "warning"]
    assert warnings == codes


@pytest.mark.parametrize("shape", [
    {"shape": "hemisphere", "radius": 0.4, "axis": "x"}, {"shape": "ellipsoid", "radii": [0.2, 0.3, 0.4]},
    {"shape": "cone", "radius": 0.4, "top_radius": 0.1, "length": 0.7, "axis": "y"}, {"shape": "torus", "major_radius": 0.3, "minor_radius": 0.1},
    {"shape": "capsule", "radius": 0.2, "length": 0.4, "wall": 0.05}, {"shape": "extrusion", "profile": [[0, 0], [0.4, 0], [0, 0.3]], "length": 0.5},
    {"shape": "revolution", "profile": [[0.1, 0], [0.4, 0], [0.1, 0.3]]}, {"shape": "hull", "points": [[0, 0, 0], *(0.4 * np.eye(3)).tolist()]},
], ids=lambda shape: shape["shape"])
def test_sampling_finds_the_whole_volume_of_each_shape(tool, shape):
    stray = {**shape, "density": 900, "subtract": True, "position": [0, 0, 2.1], "rotation": OBLIQUE["rotation"]}
    [warning] = tool.json("check", tool.write(model_of(steel(), stray, overlap="add")))["diagnostics"]
    assert int(warning["message"].split("about ")[1].split("%")[0]) >= 97


def test_a_wall_of_touching_bricks_is_searched_in_full(tool):
    row = steel(repeat={"count": 200, "offset": [1, 0, 0]})
    assert warnings_of(tool, {"parts": [row], "repeat": {"count": 200, "offset": [0.5, 2, 0]}}) == []


def test_one_bad_file_does_not_hide_the_others(tool):
    files = [tool.write(model_of(CUBE), "good.json"), tool.write("{", "bad.json"),
             tool.write(model_of(CUBE, checks=[{"quantity": "mass", "min": 2}]), "light.json")]
    assert [file["passed"] for file in json.loads(tool.ok("check", *files, "--format", "json", status=2))["files"]] == [True, False, False]


def test_a_worst_place_stays_within_a_wide_range(tool):
    model = model_of({**CUBE, "mass": "m"}, parameters={"m": {"default": 5, "min": 1, "max": 1e8}}, checks=[{"quantity": "mass", "min": 2, "sweep": ["m"]}])
    assert "m = 1\n" in tool.ok("check", tool.write(model), status=1)


def test_a_mass_tolerance_scales_a_shapes_tensor(tool):
    brick = {"shape": "box", "size": [1, 2, 3], "mass": 120, "tolerance": {"mass": "10%"}}
    model = model_of(brick, checks=[{"quantity": "inertia.xx", "max": 135, "tolerances": "worst_case"}])
    assert result_of(tool, model, status=1)["value"] == pytest.approx(143)
