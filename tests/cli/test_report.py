import re
from xml.etree import ElementTree

import numpy as np
import pytest

import oracle
from support import CUBE, ROOT, SAMPLES, model_of, watching

SVG = "{http://www.w3.org/2000/svg}"


def views_of(tool, model):
    """The side, front and top."""
    return ElementTree.fromstring(tool.ok("report", tool.write(model), "--format", "svg")).findall(SVG + "svg")[:3]


def loops_in(path):
    return [np.array(re.findall(r"-?[\d.]+", loop), float).reshape(-1, 2) for loop in path.get("d").split("M")[1:]]


def scale_of(view):
    """Units of the drawing for a metre, by the scale bar."""
    start, end = map(float, re.fullmatch(r"M(\S+) \d+v6H(\S+)v-6", view.find(SVG + "path[@class='bar']").get("d")).groups())
    return (end - start) / next(float(text.text[:-2]) for text in view.iter(SVG + "text") if text.text.endswith(" m"))


def area_of(path):
    return abs(sum(np.sum(loop[:, 0] * np.roll(loop[:, 1], -1) - loop[:, 1] * np.roll(loop[:, 0], -1)) for loop in loops_in(path))) / 2


def test_every_outline_is_where_the_oracle_says(tool):
    model = oracle.every_shape(seed=8)
    center, solids = tool.compute(model)["center_of_mass"], oracle.solids(model)
    views = views_of(tool, model)
    for view, (across, up) in zip(views, [(0, 2), (1, 2), (0, 1)]):
        assert scale_of(view) == pytest.approx(scale_of(views[0]))
        mark = np.array(re.findall(r"[\d.]+", view.find(SVG + "g").get("transform")), float)
        for path in view.findall(SVG + "path[@data-part]"):
            if (solid := solids[int(path.get("data-part"))]).collides:
                points = (np.concatenate(loops_in(path)) - mark) * [1, -1] / scale_of(view) + [center[across], center[up]]
                want = np.reshape(solid.reach(), (3, 2))[[across, up]]
                np.testing.assert_allclose(np.stack([points.min(0), points.max(0)], 1), want, atol=0.03, err_msg=solid.shape)


def test_holes_liquids_and_the_equivalent_box_have_their_areas(tool):
    side, _, top = views_of(tool, model_of({"shape": "tube", "radius": 1, "inner_radius": 0.6, "length": 1, "mass": 1}))
    assert area_of(top.find(SVG + "path[@data-part]")) / scale_of(top) ** 2 == pytest.approx(np.pi * 0.64, rel=0.01)
    side, _, _ = views_of(tool, model_of({"shape": "box", "size": [3, 2, 1], "density": 900, "fill": 0.4}))
    areas = {path.get("class").split()[0]: area_of(path) / scale_of(side) ** 2 for path in side.findall(SVG + "path") if "Z" in path.get("d")}
    assert [areas[look] for look in ("tank", "liquid", "equivalent")] == pytest.approx([3, 1.2, 1.2], rel=0.01)


@pytest.mark.parametrize("file", [*sorted(SAMPLES.glob("*.json")), SAMPLES / "arm.urdf", SAMPLES / "avionics.csv"], ids=lambda path: path.name)
def test_any_input_has_a_page_and_a_drawing(tool, file):
    for name in "a.html", "a.svg":
        tool.ok("report", file, "-o", name)
    assert ElementTree.parse(tool.folder / "a.svg").findall(f".//{SVG}path[@data-part]")
    assert not re.search(r"\b(nan|inf)\b", (tool.folder / "a.html").read_text())


@pytest.mark.parametrize("part", [{"shape": "point"}, {"shape": "sphere", "radius": 0}, {"shape": "cylinder", "radius": 0, "length": 1},
                                  {"shape": "box", "size": [1e-9, 2e-9, 0]}, {**CUBE, "position": [1e8, 0, 0]}])
def test_degenerate_bodies(tool, part):
    assert not re.search(r"\b(nan|inf)\b", tool.ok("report", tool.write(model_of({**part, "mass": 1}))))


def test_a_large_model_gives_a_small_page_that_says_so(tool):
    ring = {"shape": "torus", "major_radius": 0.3, "minor_radius": 0.1, "mass": "m", "name": "<" * 500, "repeat": {"count": 100, "offset": [1, 0, 0]}}
    model = model_of({"parts": [ring], "repeat": {"count": 100, "offset": [0, 1, 0.3]}}, parameters={"m": 1}, cases={f"{i}": {"m": i + 1} for i in range(13)})
    page = tool.ok("report", tool.write(model))
    assert len(page.encode()) < 5e6 and "Of 10000 parts" in page and "12 of 14 cases" in page


def test_watching_follows_every_input_and_outlives_errors(tool):
    drawing = tool.folder / "a.svg"
    tool.write(model_of(CUBE), "parts/inner.json")
    with watching(tool, tool.write(model_of({"include": "parts/inner.json"})), "-o", "a.svg") as next_round:
        tool.write(model_of({**CUBE, "mass": 20}), "new.json")
        (tool.folder / "new.json").replace(tool.folder / "parts" / "inner.json")
        assert "Watching 2 files" in next_round() and ">20 kg<" in drawing.read_text()
        tool.write(model_of({"include": "later/on.json"}))
        assert "on.json" in next_round() and ">20 kg<" in drawing.read_text()
        tool.write(model_of({**CUBE, "mass": 300}), "later/on.json")
        assert "is current" in next_round() and ">300 kg<" in drawing.read_text()


@pytest.mark.parametrize("arguments, says", [(["m.json"], "--output"), (["-", "-o", "a.html"], "read again"), (["n.json", "-o", "a.html"], "n.json"),
                                             (["m.json", "-o", "m.json", "--format", "html"], "m.json")])
def test_what_can_t_be_watched(tool, arguments, says):
    tool.write(model_of(CUBE))
    run = tool.run("report", "--watch", *arguments, input="{}")
    assert run.returncode == 2 and says in run.stderr and sorted(path.name for path in tool.folder.iterdir()) == ["m.json"]


def test_the_readme_s_drawing_is_current(tool):
    assert tool.ok("report", SAMPLES / "car.json", "--format", "svg") == (ROOT / "docs" / "car.svg").read_text()
