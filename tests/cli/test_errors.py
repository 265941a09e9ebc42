import os

import pytest

from support import CUBE, codes_of, model_of

BALL = {"shape": "sphere", "radius": 1}
ROD = {"shape": "cylinder", "radius": 1, "mass": 1}
TENSOR = {"shape": "inertia", "mass": 1}


def test_an_error_reads_like_a_compilers(tool):
    tool.write('{"parts": [{"name": "é", "parts": [\n\t{"shape": "point", "mass": 1, "postion": [1, 0, 0]}]}]}')
    run = tool.run("m.json")
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr == """\
m.json:2:32: error: unknown key 'postion' [unknown-key]
    2 |  {"shape": "point", "mass": 1, "postion": [1, 0, 0]}]}]}
      |                                ^~~~~~~~~
      = part: é/0
      = hint: did you mean 'position'?
"""


@pytest.mark.parametrize("part, code, says", [
    ({**BALL, "weight": 1}, "unknown-key", "did you mean 'mass'"),
    ({**CUBE, "radius": 1}, "unknown-key", "'box' takes"),
    ({"Shape": "box", "size": [1, 1, 1], "mass": 1}, "unknown-key", "did you mean 'shape'"),
    ({"mass": 1}, "missing-key", "point"),
    (ROD, "missing-key", "length"),
    ({**ROD, "from": [0, 0, 0]}, "missing-key", "'to'"),
    ({**ROD, "from": [0, 0, 0], "to": [1, 0, 0], "length": 1}, "conflicting-keys", "length"),
    ({**ROD, "from": [1, 0, 0], "to": [1, 0, 0]}, "shape-invalid", "same point"),
    ({**CUBE, "material": "steel"}, "conflicting-keys", "mass"),
    ({**BALL, "density": 1, "material": "steel"}, "conflicting-keys", "material"),
    ({**CUBE, "shape": "cilinder"}, "unknown-name", "cylinder"),
    ({**BALL, "material": "aluminim"}, "unknown-name", "alumini"),
    ({**BALL, "role": "colision"}, "unknown-name", "collision"),
    ({**CUBE, "allow": ["geom-aproximated"]}, "unknown-name", "geom-approximated"),
    ({**CUBE, "size": [1, 1]}, "wrong-type", "list of 2"),
    ({**CUBE, "mass": None}, "wrong-type", "null"),
    ({**CUBE, "mass": "2 m"}, "wrong-dimension", "a mass belongs"),
    ({**CUBE, "mass": "5%"}, "wrong-dimension", "percentage"),
    ({**CUBE, "mass": "1,5"}, "number-invalid", "point"),
    ({**CUBE, "mass": -1}, "mass-invalid", "subtract"),
    ({**CUBE, "mass": 0}, "mass-invalid", "total"),
    (BALL, "mass-missing", "collision"),
    ({**BALL, "shell": True, "density": 1}, "mass-missing", "wall"),
    ({"mass": 5, "parts": [CUBE, BALL]}, "mass-missing", "no mass"),
    ({"mass": 5, "parts": []}, "mass-invalid", "contents"),
    ({**BALL, "share": 5}, "share-invalid", "group"),
    ({"mass": 5, "parts": [{**BALL, "share": 5}, CUBE]}, "share-invalid", "others"),
    ({**CUBE, "wall": 0.6}, "shape-invalid", "0.5 m"),
    ({**ROD, "shape": "tube", "inner_radius": 2, "length": 1}, "shape-invalid", "inner_radius"),
    ({"shape": "torus", "major_radius": 1, "minor_radius": 2, "mass": 1}, "shape-invalid", "overlaps"),
    ({"shape": "extrusion", "profile": [[0, 0], [2, 1], [2, 0], [0, 2]], "length": 1, "mass": 1}, "shape-invalid", "0 and 2"),
    ({"shape": "extrusion", "profile": [[0, 0], [1, 1], [3, 3]], "length": 1, "mass": 1}, "shape-invalid", "no area"),
    ({"shape": "revolution", "profile": [[-1, 0], [1, 0], [0, 1]], "mass": 1}, "shape-invalid", "negative"),
    ({"shape": "hull", "points": [], "mass": 1}, "shape-invalid", "four points"),
    ({**CUBE, "rotation": [0, 0, 90]}, "wrong-type", "rpy"),
    ({**CUBE, "rotation": {"axis": [0, 0, 0], "angle": 1}}, "out-of-range", "direction"),
    ({**CUBE, "rotation": {"quaternion": {"w": 0.7, "x": 0.7, "y": 0, "z": 0}}}, "rotation-invalid", "0.98"),
    ({**CUBE, "rotation": {"matrix": [[1, 0, 0], [0, 1, 0], [0, 0, -1]]}}, "rotation-invalid", "reflection"),
    ({**CUBE, "rotation": {"matrix": [[1, 0.1, 0], [0, 1, 0], [0, 0, 1]]}}, "rotation-invalid", "shears"),
    ({**CUBE, "repeat": {"count": 2.5, "offset": [1, 0, 0]}}, "out-of-range", "whole"),
    ({**CUBE, "repeat": {"count": 1e30, "offset": [1, 0, 0]}}, "limit-exceeded", "4000000"),
    ({**TENSOR, "inertia": {"xx": 2, "yy": 2, "zz": 2, "xy": 0.1}}, "products-unstated", "integral"),
    ({**TENSOR, "inertia": {"xx": 1, "yy": 1, "zz": 5}}, "inertia-invalid", "by 3 kg*m^2"),
    ({**BALL, "radius": 1e200, "density": 1}, "overflow", "exponent"),
    ({"include": "."}, "file-unreadable", "folder"),
    ({"include": "/dev/null"}, "file-unreadable", "device"),
    ({"include": "M.json"}, "file-unreadable", "did you mean 'm.json'"),
    ({"include": "./m.json"}, "include-cycle", "m.json -> ./m.json"),
])
def test_one_mistake_is_one_located_error(tool, part, code, says):
    error = tool.error(model_of(part))
    assert (error["code"], error["file"]) == (code, "m.json")
    assert says in error["message"] + error["hint"]
    assert error["line"] > 1 and error["column"] > 1


@pytest.mark.parametrize("text, column, says", [
    ("", 1, "empty"),
    ('{"parts": [', 12, "ends too soon"),
    ('{"parts": [] "name": "a"}', 14, "comma"),
    ("{'parts': []}", 2, "double quotes"),
    ("{parts: []}", 2, "double quotes"),
    ('{"name": "C:\\models"}', 10, "backslash"),
    ('{"version": .5}', 13, "0.5"),
    ('{"version": 1,5}', 15, "point"),
    ('{"version": NaN}', 13, "numbers"),
    ('{"version": 1e999}', 13, "too large"),
    ('{"parts": []}}', 14, "brackets"),
    ('{"parts": [], "parts": []}', 15, "twice"),
    ('{"name": "\0"}', 11, "zero byte"),
    ('{"version": 2, "new": 1}', 13, "upgrade"),
    ("[]", 1, "parts"),
    ("[" * 600, 513, "limit of 512"),
])
def test_syntax_errors_name_the_mistake(tool, text, column, says):
    error = tool.error(text)
    assert (error["line"], error["column"]) == (1, column)
    assert says in error["message"] + error["hint"]


def test_all_independent_problems_come_in_one_run_in_order(tool):
    tool.write(model_of({**BALL, "radius": -1, "mass": 1}), "inner.json")
    model = model_of({**BALL, "name": "a"}, {"name": "a", "include": "inner.json"}, {"include": "inner.json"},
                     {**CUBE, "size": [1, -1, 1], "position": "here"}, units={"length": "kg"})
    found = [(error["file"], error.get("path"), error["code"]) for error in tool.errors(tool.write(model))]
    assert found == [("m.json", "a", "mass-missing"), ("m.json", "3", "shape-invalid"), ("m.json", "3", "unknown-name"),
                     ("m.json", None, "wrong-dimension"), ("inner.json", "a#2/0", "shape-invalid")]


def test_a_flood_of_errors_is_cut_short(tool):
    result = tool.json(tool.write(model_of(*[BALL] * 250)), status=2)
    assert codes_of(result) == ["mass-missing"] * 100 + ["diagnostics-omitted"]
    assert "150 more" in result["diagnostics"][-1]["message"]


@pytest.mark.parametrize("levels, copies, says", [(40, 2, "4000000 parts"), (70, 1, "limit of 64")])
def test_runaway_includes_are_refused(tool, levels, copies, says):
    for level in range(levels):
        tool.write(model_of(*[{"include": f"{level + 1}.json"}] * copies), f"{level}.json")
    tool.write(model_of(CUBE), f"{levels}.json")
    assert says in tool.errors("0.json")[0]["message"]


def test_an_included_pipe_is_refused_without_waiting(tool):
    os.mkfifo(tool.folder / "pipe")
    assert "pipe" in tool.error(model_of({"include": "pipe"}))["message"]


def test_warnings_pass_unless_strict_and_can_be_allowed(tool):
    ghost = {**CUBE, "role": "collision"}
    assert codes_of(tool.compute(model_of(CUBE, ghost))) == ["mass-ignored"]
    assert tool.json("m.json", "--strict", status=1)["mass"] == 1
    for model in (model_of(CUBE, ghost, allow=["mass-ignored"]), model_of(CUBE, {"allow": ["mass-ignored"], "parts": [ghost]})):
        assert codes_of(tool.compute(model, "--strict")) == []


def test_near_misses_are_remarked_on(tool):
    assert codes_of(tool.compute(model_of({"mass": 5, "parts": [{**BALL, "share": "60%"}, {**BALL, "share": 37}]}))) == ["share-total"]
    hollow = {"density": 1, "parts": [BALL, {**BALL, "radius": 1 - 1e-9, "subtract": True}]}
    assert codes_of(tool.compute(model_of(hollow))) == ["precision-lost"]


@pytest.mark.parametrize("arguments, says", [
    ("chek m.json", "did you mean 'check'"),
    ("m.json --part", "did you mean '--parts'"),
    ("m.jsn", "did you mean 'm.json'"),
    ("m.json --units mm,furlong", "furlong"),
    ("m.json --units mm,cm", "two units"),
    ("m.json --about hub", "unknown point"),
    ("m.json --axis 0,0,0", "direction"),
    ("shape box --size 1,2 --mass 1", "3 numbers"),
    ("shape box --size [1,2 --mass 1", "ends too soon"),
])
def test_usage_errors(tool, arguments, says):
    tool.write(model_of(CUBE))
    assert any(says in error["message"] + error["hint"] for error in tool.errors(*arguments.split()))


def test_check_judges_each_file(tool):
    good, bad = tool.write(model_of(CUBE), "good.json"), tool.write(model_of(BALL), "bad.json")
    assert tool.ok("check", good) == "good.json: ok\n"
    result = tool.json("check", bad, good, status=2)
    assert (result["passed"], [file["passed"] for file in result["files"]]) == (False, [False, True])
    warned = tool.write(model_of(CUBE, {**CUBE, "role": "collision"}))
    assert not tool.json("check", warned, "--strict", status=1)["passed"]
