import csv
import io
import json

import numpy as np
import pytest

from support import CUBE, assert_same_body, model_of


def at_x(expression, **more):
    return model_of({**CUBE, "position": [expression, 0, 0]}, **more)


@pytest.mark.parametrize("expression, metres", [
    ("base / 2 + 30 mm", 1.33), ("-(base - 600 mm) * 2", -4), ("2 * n", 0.006), ("1/2 in", 0.0127), ("1 1/2 in + m", 1.0381),
    ("5 ft + 10 in", 1.778), ("sqrt(base^2 / 4)", 1.3), ("base * cos(60)", 1.3), ("max(base, m)", 2.6), ("half", 1.3),
    ("10% * base", 0.26), ("2 m - m", 1),
])
def test_arithmetic(tool, expression, metres):
    parameters = {"half": "base / 2", "base": "2.6 m", "n": 3, "m": "1 m"}
    result = tool.compute(at_x(expression, parameters=parameters, units={"length": "mm"}))
    assert result["center_of_mass"][0] == pytest.approx(metres, rel=1e-14)


@pytest.mark.parametrize("expression, parameters, code, says", [
    ("a", {"a": "b + 1", "b": "2 * a"}, "parameter-cycle", "a -> b -> a"),
    ("wheelbse", {"wheelbase": 1}, "unknown-name", "'wheelbase'"),
    ("1 / (a - 2)", {"a": 2}, "number-invalid", "zero"),
    ("1 m + 2 kg", {}, "wrong-dimension", "kg"),
    ("a * a", {"a": "2 m"}, "wrong-dimension", "an area"),
    ("a", {"a": {"default": 3, "min": 0, "max": 2}}, "out-of-range", "max is 2"),
    ("(1 + 2", {}, "number-invalid", ")"),
    ("(" * 500 + "1" + ")" * 500, {}, "limit-exceeded", "64"),
])
def test_faults_are_located(tool, expression, parameters, code, says):
    error = tool.error(at_x(expression, parameters=parameters))
    assert error["code"] == code and error["line"] > 1 and says in error["message"] + error["hint"]


DRIVEN = model_of({**CUBE, "mass": "driver + cargo"}, units={"mass": "lb"},
                  parameters={"driver": {"default": "75 kg", "min": 50, "max": 120}, "cargo": "0 kg"},
                  cases={"laden": {"driver": 90, "cargo": "driver / 3"}, "light": {"driver": "130 lb"}})


@pytest.mark.parametrize("flags, mass", [
    ([], 75), (["--set", "driver=80"], 80), (["--case", "laden"], 120), (["--case", "laden", "--set", "driver=60"], 80),
    (["--case", "light"], 130 * 0.45359237), (["--set", "cargo=500 g", "--set", "driver = 51"], 51.5),
])
def test_cases_and_settings_keep_the_default_s_unit(tool, flags, mass):
    assert tool.compute(DRIVEN, *flags)["mass"] == pytest.approx(mass, rel=1e-15)
    assert tool.json(*flags, "m.json")["mass"] == pytest.approx(mass, rel=1e-15)


@pytest.mark.parametrize("flags, code", [
    (["--set", "driver=200"], "out-of-range"), (["--set", "drive=80"], "unknown-name"), (["--set", "driver"], "usage"),
    (["--set", "driver=2 m"], "wrong-dimension"), (["--case", "ladn"], "unknown-name"), (["--set", "driver="], "number-invalid"),
])
def test_bad_flags(tool, flags, code):
    error = tool.error(DRIVEN, *flags)
    assert (error["code"], error["file"]) == (code, "<command line>")


def test_a_bad_case_is_an_error_even_if_it_is_not_chosen(tool):
    error = tool.error({**DRIVEN, "cases": {"giant": {"driver": 300}}})
    assert error["code"] == "out-of-range" and "'giant'" in error["message"]


def test_all_cases(tool):
    cases = tool.compute(DRIVEN, "--all-cases")["cases"]
    assert [case["case"] for case in cases] == ["default", "laden", "light"]
    rows = list(csv.DictReader(io.StringIO(tool.ok("m.json", "--all-cases", "--format", "csv"))))
    for case, row in zip(cases, rows, strict=True):
        assert_same_body(case, tool.json("m.json", "--case", case["case"]), 0)
        assert float(row["mass (kg)"]) == case["mass"]


def test_each_include_has_its_own_values(tool):
    tool.write(model_of({"shape": "sphere", "radius": "r", "density": 900}, parameters={"r": "100 mm"}), "ball.json")
    places = [[1, 2, 3], [-1, 0.5, 2], [0, -2, 1]]
    got = tool.compute(model_of({"include": "ball.json", "position": places[0]},
                                {"include": "ball.json", "position": places[1], "set": {"r": 250}},
                                {"include": "ball.json", "position": places[2], "set": {"r": "2 * r"}}, parameters={"r": "0.2 m"}))
    balls = [{"shape": "sphere", "radius": r, "density": 900, "position": place} for r, place in zip([0.1, 0.25, 0.4], places)]
    assert_same_body(got, tool.compute(model_of(*balls)))
    assert tool.error(model_of({"include": "ball.json", "set": {"radius": 1}}))["code"] == "unknown-name"


def test_emit_takes_a_case(tool):
    assert np.isclose(json.loads(tool.ok("emit", "json", tool.write(DRIVEN), "--case", "laden"))["mass"], 120)
