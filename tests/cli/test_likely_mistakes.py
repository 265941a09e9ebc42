"""Models that are sound, but may not mean what their author thinks."""
import shlex

import pytest

from support import CUBE, assert_same_body, model_of

BRICK = {"shape": "box", "size": [1, 2, 3], "mass": 1}


def said(result):
    return [(found["severity"], found["code"]) for found in result["diagnostics"]]


def turned(angle, **more):
    return model_of({**BRICK, "rotation": {"axis": "z", "angle": angle}}, **more)


@pytest.mark.parametrize("model, flags, same", [
    (turned("pi/2"), [], turned(90)), (turned("-2 * pi / 5"), [], turned(-72)), (turned("a / 2", parameters={"a": "pi"}), [], turned(90)),
    (turned("a", parameters={"a": "10 deg"}), ["--set", "a=pi/2"], turned(90)), (turned("a", parameters={"a": 10}), ["--set", "a=pi/2"], turned(90)),
    (model_of({**BRICK, "position": ["2 + cos(pi / 3)", 0, 0]}), [], model_of({**BRICK, "position": [2.5, 0, 0]}))])
def test_a_multiple_of_pi_is_in_radians(tool, model, flags, same):
    result = tool.compute(model, *flags)
    assert said(result) == []
    assert_same_body(result, tool.compute(same))


@pytest.mark.parametrize("model", [turned("pi / 2 * 1 rad"), turned("pi/2", units={"angle": "rad"}), turned("(pi / 2) * 180 / pi")])
def test_pi_as_it_is_meant(tool, model):
    result = tool.compute(model)
    assert said(result) == []
    assert_same_body(result, tool.compute(turned(90)))


def test_digits_of_pi_get_a_warning(tool):
    assert said(tool.compute(turned(-1.5708))) == [("warning", "angle-in-degrees")]


@pytest.mark.parametrize("shares, severity", [(["50%", "5%"], "warning"), (["p", "150%"], "warning"), (["50%", "45%"], "note"),
                                              ([50, 5], None), (["50%", "p"], None)])
def test_shares_that_miss_100(tool, shares, severity):
    parts = [{"parts": [{"shape": "point", "share": share}]} for share in shares]
    result = tool.compute(model_of({"mass": 9, "parts": parts}, parameters={"p": "50%"}))
    assert said(result) == ([(severity, "share-total")] if severity else [])


def test_keys_without_effect(tool):
    plain = {"shape": "sphere", "radius": 1}
    tool.write(model_of({**plain, "material": "oak", "role": "mass"}), "own.json")
    tool.write(model_of(plain, CUBE), "open.json")
    for part in ({"include": "own.json", "material": "steel"}, {"include": "own.json", "role": "collision"}, {"parts": [plain], "mass": 1, "density": 5},
                 {"parts": [CUBE, {**plain, "role": "collision", "tolerance": {"mass": 1}}]}):
        assert said(tool.compute(model_of(part))) == [("note", "key-unused")]
    assert said(tool.compute(model_of({"include": "open.json", "material": "steel", "role": "mass"}))) == []
    assert said(tool.json("shape", "extrusion", "--profile", "0,0;1,0;0,1", "--length", 1, "--mass", 1, "--axis", "x")) == [("note", "key-unused")]


def test_a_weighed_group_rescales_a_fill(tool):
    def car(mass, fill):
        return model_of({"mass": mass, "parts": [{**CUBE, "mass": 70}, {"parts": [{"shape": "box", "size": [1, 1, 1], "material": "water", "fill": fill}]}]})
    [warning] = tool.compute(car(150, "30 kg"))["diagnostics"]
    assert warning["code"] == "fill-rescaled" and "45 kg" in warning["message"]
    assert said(tool.compute(car(100, "30 kg"))) == said(tool.compute(car(150, 0.5))) == []


@pytest.mark.parametrize("default, value, is_noted", [(1, 100, True), ("1 m", 100, True), ("1 mm", 100, False), ("1 m", "100 mm", False), (1, 0, False)])
def test_a_plain_number_changes_unit_in_an_include(tool, default, value, is_noted):
    tool.write(model_of({"shape": "sphere", "radius": "d / 2", "mass": "m", "allow": ["density-implausible"]},
                        parameters={"d": "2 * r", "r": default, "m": 1}), "ball.json")
    result = tool.compute(model_of({"include": "ball.json", "set": {"r": value, "m": 3}}, units={"length": "mm"}))
    assert said(result) == [("note", "unit-changed")] * is_noted
    assert all(found["file"] == "m.json" and '"100 mm"' in found["hint"] for found in result["diagnostics"])


@pytest.mark.parametrize("target, warns", [("urdf", True), ("sdf", True), ("mjcf", False)])
def test_formats_that_are_always_si(tool, target, warns):
    assert ("units-not-si" in tool.run("emit", target, tool.write(model_of(CUBE)), "--units", "mm").stderr) == warns


def test_the_hint_of_a_failed_check_shows_the_same_body(tool):
    tool.write(model_of({**CUBE, "mass": "a + b"}, parameters={"a": "1 kg", "b": {"default": "1 kg", "min": 0, "max": 2}},
                        checks=[{"quantity": "mass", "max": 5, "sweep": "b"}]))
    [failure] = tool.json("check", "m.json", "--set", "a=7000 g", status=1)["diagnostics"]
    assert tool.json("m.json", *shlex.split(failure["hint"].split("FILE")[1]))["mass"] == 9
