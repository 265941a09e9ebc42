import csv
import io
import os
import pty
import re
import subprocess

import numpy as np
import pytest

import oracle
from support import CUBE, OBLIQUE, SAMPLES, assert_same_body, codes_of, model_of

BLOCK = {"shape": "box", "size": [0.3, 0.5, 0.9], "mass": 7, **OBLIQUE}


def test_a_rotated_box_matches_the_textbook(tool):
    turn = oracle.rotation_of(OBLIQUE["rotation"])
    moments = 7 / 12 * np.array([0.5**2 + 0.9**2, 0.3**2 + 0.9**2, 0.3**2 + 0.5**2])
    result = tool.compute(model_of(BLOCK))
    assert_same_body(result, {"mass": 7, "center_of_mass": BLOCK["position"], "inertia": turn @ np.diag(moments) @ turn.T})
    np.testing.assert_allclose(result["principal"]["moments"], sorted(moments))
    np.testing.assert_allclose(oracle.from_quaternion(**result["principal"]["quaternion"]).T, result["principal"]["axes"])
    np.testing.assert_allclose(7 * np.square(result["radii_of_gyration"]), np.diag(result["inertia"]))


def test_every_form_of_rotation_agrees(tool):
    want = tool.compute(model_of({**BLOCK, "rotation": {"quaternion": {"w": 0.8, "x": 0.2, "y": -0.4, "z": 0.4}}}))
    matrix = oracle.from_quaternion(0.8, 0.2, -0.4, 0.4)
    for rotation in ({"matrix": matrix.tolist()}, {"axis": [1, -2, 2], "angle": f"{2 * np.arccos(0.8)} rad"}):
        assert_same_body(tool.compute(model_of({**BLOCK, "rotation": rotation})), want)
    rounded = {"matrix": oracle.rotation_of(BLOCK["rotation"]).round(3).tolist()}
    np.testing.assert_allclose(tool.compute(model_of({**BLOCK, "rotation": rounded}))["principal"]["moments"],
                               want["principal"]["moments"], rtol=1e-14)


def test_from_and_to_stay_exact_far_away(tool):
    def rods(x):
        return model_of({"shape": "cone", "radius": 0.2, "mass": 1, "from": [x, 0, 1], "to": [x + 1 + 2**-26, 2, 0]},
                        {**CUBE, "position": [x, 1, 0]})
    np.testing.assert_allclose(tool.compute(rods(1e8))["inertia"], tool.compute(rods(0))["inertia"], rtol=1e-13)


def test_stated_tensor_signs_and_reference_points_agree(tool):
    def stated(**more):
        return tool.compute(model_of({"shape": "inertia", "mass": 2, "center_of_mass": [1, 2, 3], **OBLIQUE, **more}))
    want = stated(inertia={"xx": 4, "yy": 5, "zz": 6, "xy": -1}, products="tensor")
    assert_same_body(stated(inertia={"xx": 4, "yy": 5, "zz": 6, "xy": 1}, products="integral"), want)
    assert_same_body(stated(inertia={"xx": 30, "yy": 25, "zz": 16, "xy": 5, "xz": 6, "yz": 12},
                            products="integral", about="origin"), want)


def test_an_include_keeps_its_units_and_brings_its_points(tool):
    tool.write({"units": {"length": "mm", "mass": "g"}, "points": {"hub": [100, 0, 0]}, "axes": {"up": "y"},
                "parts": [{"include": "..\\block.json"}]}, "sub/outer.json")
    tool.write({"units": {"length": "cm"}, "parts": [{"shape": "box", "size": [30, 50, "900 mm"], "mass": 7}]}, "block.json")
    result = tool.compute(model_of({"name": "unit", "include": "sub/outer.json", **OBLIQUE}), "--about", "unit/hub")
    assert_same_body(result, tool.compute(model_of(BLOCK)))
    np.testing.assert_allclose(result["about"]["point"], oracle.rotation_of(OBLIQUE["rotation"]) @ [0.1, 0, 0] + OBLIQUE["position"])


def test_about_is_in_the_models_units_and_output_in_those_asked_for(tool):
    model = model_of({"shape": "point", "mass": "1 lb", "position": [25.4, 0, 0]}, units={"length": "mm"})
    result = tool.compute(model, "--about", "-25.4,0,76.2", "--axis", "-z", "--units", "imperial")
    assert result["units"] == {"length": "in", "mass": "lb", "inertia": "lb*in^2"}
    np.testing.assert_allclose(result["about"]["inertia"], [[9, 0, 6], [0, 13, 0], [6, 0, 4]], atol=1e-13)
    assert result["axis"]["moment"] == pytest.approx(4, rel=1e-14)
    assert tool.compute(model, "--units", "slug*ft^2,mm")["units"] == {"length": "mm", "mass": "kg", "inertia": "slug*ft^2"}


def test_parts_add_up_to_the_whole(tool):
    result = tool.json(SAMPLES / "bracket.json", "--parts")
    parts = result["parts"]
    assert [part["path"] for part in parts] == ["bracket/angle", "bracket/bolt hole[0]", "bracket/bolt hole[1]", "bracket/bore"]
    assert sum(part["mass"] for part in parts) == pytest.approx(result["mass"], rel=1e-14)
    np.testing.assert_allclose(np.sum([part["contribution"] for part in parts], axis=0), result["inertia"], rtol=1e-12)
    np.testing.assert_allclose(parts[0]["offset"], -np.array(result["center_of_mass"]))


@pytest.mark.parametrize("flags, part", [
    ("box --size 0.3,0.5,0.9 --mass 7 --position 0.3,-1.1,0.7 --rotation 20,-35,70", BLOCK),
    ("Tube --unit mm --radius 15 --inner-radius 13 --length 1m --axis x --material steel",
     {"shape": "tube", "radius": 0.015, "inner_radius": 0.013, "length": 1, "axis": "x", "density": 7850}),
    ("extrusion --profile 0,0;2,0;0,1 --length 1 --density 5",
     {"shape": "extrusion", "profile": [[0, 0], [2, 0], [0, 1]], "length": 1, "density": 5}),
    ("hull --points [[0,0,0],[1,0,0],[0,2,0],[0,0,3]] --shell --mass 2",
     {"shape": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]], "shell": True, "mass": 2}),
    ("inertia --inertia 4,7,8 --mass 2 --center_of_mass 1,0,0 --about origin",
     {"shape": "inertia", "inertia": {"xx": 4, "yy": 5, "zz": 6}, "mass": 2, "position": [1, 0, 0]}),
])
def test_shape_flags_mean_what_fields_do(tool, flags, part):
    assert_same_body(tool.json("shape", *flags.split()), tool.compute(model_of(part)))


def test_shape_takes_queries_and_notes_bare_sizes(tool):
    result = tool.json("shape", "box", "--size", "1,1,1", "--mass", "6", "--about", "2,0,5", "--axis", "z", "--units", "cm")
    assert result["axis"]["moment"] == pytest.approx(25e4)
    assert codes_of(result) == ["unit-assumed"]


def test_text_has_no_rounding_noise(tool):
    ring = {**CUBE, "position": [1, 0, 0], "repeat": {"count": 7, "rotation": {"axis": "z", "angle": 360 / 7}}}
    text = tool.ok(tool.write(model_of(ring)), "--parts")
    assert not re.search(r"e-|-0(?![.\d])", text) and "Ixy = -∫xy dm" in text
    needle = {"shape": "cylinder", "radius": 1e-8, "length": 1, "mass": 2, **OBLIQUE}
    assert "1e-16" in tool.ok(tool.write(model_of(needle)))


@pytest.mark.parametrize("environment, colored", [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal(tool, environment, colored):
    reader, writer = pty.openpty()
    tool.ok(SAMPLES / "table.json", stdout=writer, env={"TERM": "xterm", **environment})
    assert (b"\033[" in os.read(reader, 4096)) == colored
    assert "\033" not in tool.ok(SAMPLES / "table.json")


def test_names_stay_text_in_every_format(tool):
    names = ["=1+1", 'a,"b"', "<b>|*x*", "\033[31m\nline"]
    file = tool.write(model_of(*({**CUBE, "name": name} for name in names)))
    rows = list(csv.reader(io.StringIO(tool.ok(file, "--parts", "--format", "csv"))))
    assert [row[0] for row in rows] == ["name", "'=1+1", *names[1:], "total"]
    assert rows[-1][1] == "4"
    assert r"| \<b\>\|\*x\* |" in tool.ok(file, "--parts", "--format", "markdown")
    assert "\033" not in tool.ok(file, "--parts")
    assert [part["path"] for part in tool.json(file, "--parts")["parts"]] == names


TYPED = '// Größe\r\n{"parts": [{"name": "Träger €", "shape": " BOX", "size": ["1", 1, 1,], "mass": 1, /* kg */},],}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_files_as_people_save_them(tool, encoding):
    result = tool.compute(TYPED.encode(encoding), "--parts")
    assert_same_body(result, tool.compute(model_of(CUBE)))
    assert result["parts"][0]["path"] == "Träger €"


def test_standard_input(tool):
    assert tool.ok("-", input=(SAMPLES / "car.json").read_text()) == tool.ok(SAMPLES / "car.json")


@pytest.mark.skipif(not os.path.exists("/usr/share/i18n/locales/de_DE"), reason="the locales' sources aren't installed")
def test_a_locale_with_decimal_commas(tool):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tool.folder / "de_DE.UTF-8"], check=True)
    german = {"LOCPATH": str(tool.folder), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=german) == b"1,0"
    assert tool.ok("-", input=(SAMPLES / "car.json").read_text(), env=german) == tool.ok(SAMPLES / "car.json")


def test_lists(tool):
    materials = {row["name"]: row["density"] for row in tool.json("list", "materials")["materials"]}
    assert len(materials) >= 30
    assert tool.json("shape", "box", "--size", "1,1,1", "--material", "Diesel")["mass"] == materials["diesel"]
    for topic, word in {"shapes": "inner_radius", "units": "slug", "targets": "newton4", "rules": "inertia-invalid"}.items():
        assert word in tool.ok("list", topic)


def test_get_several_files_and_the_models_own_units(tool):
    tool.write(model_of({"shape": "box", "size": [1, 2, 3], "mass": 250, "position": [10, 20, 30]}, units={"length": "mm", "mass": "g"}), "a.json")
    tool.write(model_of({"shape": "sphere", "radius": 1, "mass": 2}), "b.json")
    assert tool.ok("a.json", "--get", "mass") == "0.25\n"
    assert tool.ok("a.json", "--get", "com.y", "--units", "model") == "20\n"
    assert tool.ok("a.json", "b.json", "--get", "mass") == "0.25\n2\n"
    assert [(row["file"], row["mass"]) for row in tool.json("a.json", "b.json")["files"]] == [("a.json", 0.25), ("b.json", 2)]
    run = tool.run("a.json", "--get", "mas")
    assert (run.returncode, run.stdout) == (2, "") and "mass" in run.stderr
    tool.errors("a.json", "none.json")


def test_a_shape_gives_one_figure(tool):
    assert float(tool.ok("shape", "box", "--size", "1,2,3", "--mass", 12, "--get", "inertia.xx", "--units", "cm,kg")) == pytest.approx(13e4)
    assert "did you mean 'mass'" in tool.run("shape", "point", "--mass", 1, "--get", "mas").stderr
