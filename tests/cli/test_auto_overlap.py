"""The default rule for parts that share space. Boxes have an exact answer by cells, and each model stands obliquely."""
import itertools
import math
import random

import numpy as np
import pytest

import oracle
from support import OBLIQUE, assert_same_body, codes_of, model_of

STEEL, ALUMINIUM, BRASS = 7850, 2700, 8500


def brick(low, high, **more):
    return {"shape": "box", "size": [b - a for a, b in zip(low, high)], "position": [(a + b) / 2 for a, b in zip(low, high)]} | more


def oblique(*parts, **more):
    return model_of({"parts": list(parts)} | OBLIQUE, **more)


def corners_of(part):
    middle, half = np.array(part["position"]), np.array(part["size"]) / 2
    return middle - half, middle + half


def by_cells(bricks, density_at, placed=True):
    """Sums the cells between all the bricks' faces. `density_at` gets the indices of the bricks that hold one."""
    lows, highs = map(np.array, zip(*map(corners_of, bricks)))
    edges = [np.unique(np.round(np.concatenate([lows[:, k], highs[:, k]]), 12)) for k in range(3)]
    mass, first, second = 0, np.zeros(3), np.zeros((3, 3))
    for spans in itertools.product(*(zip(e, e[1:]) for e in edges)):
        middle, size = np.mean(spans, axis=1), np.diff(spans, axis=1)[:, 0]
        inside = np.flatnonzero(np.all((lows < middle) & (middle < highs), axis=1))
        own = density_at(list(inside)) * size.prod() if len(inside) else 0
        mass, first, second = mass + own, first + own * middle, second + own * (np.outer(middle, middle) + np.diag(size**2 / 12))
    center = first / mass
    turn = oracle.rotation_of(OBLIQUE["rotation"]) if placed else np.eye(3)
    spread = turn @ (second - mass * np.outer(center, center)) @ turn.T
    return {"mass": mass, "center_of_mass": turn @ center + (OBLIQUE["position"] if placed else 0),
            "inertia": np.trace(spread) * np.eye(3) - spread}


def last_wins(bricks):
    return by_cells(bricks, lambda inside: 0 if bricks[inside[-1]].get("subtract") else bricks[inside[-1]]["density"])


PLATE = brick((-0.2, -0.1, 0), (0.3, 0.15, 0.02), name="plate", density=STEEL)
HOLE = brick((0.02, -0.03, 0), (0.1, 0.04, 0.02), name="hole", subtract=True)
LONG_HOLE = brick((0.02, -0.03, -0.05), (0.1, 0.04, 0.08), name="hole", subtract=True)
PIN = brick((0.02, -0.03, -0.05), (0.1, 0.04, 0.08), name="pin")
RIB = brick((0.2, -0.2, 0.01), (0.25, 0.3, 0.06), name="rib", density=STEEL)


def random_bricks(rng, count, densities, cut_share):
    bricks = []
    for i in range(count):
        low = [rng.randint(0, 6) / 10 for _ in range(3)]
        high = [a + rng.randint(1, 6) / 10 for a in low]
        bricks.append(brick(low, high, **({"subtract": True} if i > 0 and rng.random() < cut_share else {"density": rng.choice(densities)})))
    return bricks


@pytest.mark.parametrize("seed", range(12))
def test_random_solids_of_one_material_count_once_and_cut_outs_remove_what_is_there(tool, seed):
    rng = random.Random(seed)
    # The base is first and meets every cut-out, so that each has something before it to cut.
    bricks = [brick((-0.1, -0.1, 0.25), (1.3, 1.3, 0.35), density=STEEL), *random_bricks(rng, 6, [STEEL], 0)]
    bricks += [brick((x, y, 0.2), (x + 0.3, y + 0.2, rng.randint(3, 9) / 10), subtract=True) | rng.choice([{}, {"density": STEEL}])
               for x, y in ((rng.randint(0, 8) / 10, rng.randint(0, 8) / 10) for _ in range(3))]
    result = tool.compute(oblique(*bricks))
    assert_same_body(result, last_wins(bricks), 2e-6)
    assert result["relative_error"] <= 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_of_random_materials_an_insert_keeps_its_space_and_else_the_later_takes_it(tool, seed):
    rng = random.Random(seed)
    bricks = random_bricks(rng, 3, [STEEL, ALUMINIUM, 900], 0)
    low, high = corners_of(bricks[2])
    insert = brick(low + 0.2 * (high - low), low + 0.7 * (high - low), density=BRASS)
    listed = list(bricks)
    listed.insert(rng.randint(0, 3), insert)
    holds = [all(np.all(f(corners_of(a)[k], corners_of(b)[k] + s)) for k, f, s in ((0, np.less_equal, 1e-9), (1, np.greater_equal, -1e-9)))
             for a, b in itertools.permutations(bricks, 2)]
    if any(holds):
        bricks.sort(key=lambda part: -np.prod(part["size"]))
        listed = [insert, *bricks]
    assert_same_body(tool.compute(oblique(*listed)), last_wins([*bricks, insert]), 2e-6)


@pytest.mark.parametrize("parts", [
    pytest.param([PLATE, brick((-0.2, -0.1, 0.02), (0, 0.1, 0.1), density=BRASS)], id="touching"),
    pytest.param([PLATE, HOLE | {"density": STEEL}], id="hole"),
    pytest.param([HOLE | {"density": STEEL}, PLATE], id="hole first"),
    pytest.param([PLATE, PIN | {"density": BRASS}, HOLE | {"density": STEEL}], id="pin before its hole"),
    pytest.param([PLATE, HOLE | {"density": STEEL}, PIN | {"density": STEEL}], id="pin after its hole"),
    pytest.param([PLATE, brick((0, 0, 0), (0.1, 0.1, 0.05), density=STEEL, subtract=True),
                  brick((-0.1, -0.1, 0.02), (0.2, 0.2, 0.05), density=STEEL)], id="hole between two plates"),
    pytest.param([PLATE, RIB, brick((0.2, -0.1, 0.01), (0.25, 0.15, 0.02), density=STEEL, subtract=True)], id="weld made up for"),
    pytest.param([PLATE, PIN | {"mass": 3}, RIB | {"density": None, "mass": 2}], id="stated masses"),
    pytest.param([PLATE | {"density": None, "mass": 19.625}, HOLE | {"density": STEEL}], id="steel from a weighed plate"),
    pytest.param([PLATE, HOLE | {"mass": 0.5}], id="negative mass"),
    pytest.param([PLATE | {"repeat": {"count": 4, "offset": [0, 0, 0]}}], id="a count of them"),
    pytest.param([{"shape": "sphere", "radius": 0.1, "density": 900, "repeat": {"count": 3, "offset": [0.12, 0.16, 0]}}], id="balls"),
    pytest.param([{"shape": "tube", "radius": 0.1, "inner_radius": 0.05, "length": 0.1, "density": BRASS},
                  {"shape": "cylinder", "radius": 0.05, "length": 0.4, "density": STEEL},
                  {"shape": "torus", "major_radius": 0.06, "minor_radius": 0.01, "position": [0, 0, 0.06], "density": 1100}], id="round fits"),
])
def test_a_sound_sum_stands_in_closed_form(tool, parts):
    model = oblique(*({key: value for key, value in part.items() if value is not None} for part in parts))
    result = tool.compute(model, "--parts", "--strict")
    added = tool.compute(model, "--parts", "--overlap", "add")
    assert "relative_error" not in result
    assert (result["inertia"], result["parts"]) == (added["inertia"], added["parts"])


@pytest.mark.parametrize("listed, meant", [
    pytest.param([PLATE, LONG_HOLE | {"density": STEEL}, PIN | {"density": STEEL}], [0, 1, 2], id="a pin is no host for a long hole"),
    pytest.param([PLATE, LONG_HOLE | {"density": STEEL}, PIN | {"density": BRASS}], [0, 1, 2], id="nor is a heavier one"),
    pytest.param([LONG_HOLE, PLATE], [1, 0], id="a long hole before its plate"),
    pytest.param([HOLE | {"density": STEEL}, PLATE, RIB], [1, 0, 2], id="a hole before a plate that is welded"),
    pytest.param([PLATE, PIN | {"density": BRASS}, HOLE | {"density": STEEL}, RIB], [0, 2, 1, 3], id="a pin in a plate that is welded"),
    pytest.param([PLATE | {"density": ALUMINIUM}, HOLE | {"density": STEEL}], [0, 1], id="a cut-out denser than its solid"),
])
def test_a_merged_cluster_keeps_what_its_author_meant(tool, listed, meant):
    assert_same_body(tool.compute(oblique(*listed), "--strict"), last_wins([listed[i] for i in meant]), 2e-6)


def test_a_cut_out_cuts_its_own_group_or_else_the_nearest_that_it_meets(tool):
    axle = PIN | {"density": BRASS}
    assert_same_body(tool.compute(oblique(axle, {"parts": [PLATE, LONG_HOLE]}), "--strict"), last_wins([PLATE, LONG_HOLE, axle]), 2e-6)
    assert_same_body(tool.compute(oblique(PLATE, {"name": "holes", "parts": [LONG_HOLE]}), "--strict"), last_wins([PLATE, LONG_HOLE]), 2e-6)


def test_a_cut_out_without_a_density_spreads_a_stated_mass_over_what_is_left(tool):
    weighed = {key: value for key, value in PLATE.items() if key != "density"} | {"mass": 5}
    want = last_wins([PLATE, LONG_HOLE])
    want |= {"mass": 5, "inertia": want["inertia"] * 5 / want["mass"]}
    assert_same_body(tool.compute(oblique(weighed, LONG_HOLE), "--strict"), want, 2e-6)
    assert codes_of(tool.compute(oblique(weighed, LONG_HOLE | {"density": STEEL}))) == ["cutter-idle"]


@pytest.mark.parametrize("length", [0.13, 30])
def test_a_weighed_group_is_merged_within_and_added_whole(tool, length):
    hole = LONG_HOLE | {"size": [0.08, 0.07, length]}
    plain = [{key: value for key, value in part.items() if key != "density"} for part in (PLATE, RIB, hole)]
    want = last_wins([PLATE, RIB, hole])
    want |= {"mass": 7, "inertia": want["inertia"] * 7 / want["mass"]}
    assert_same_body(tool.compute(oblique({"mass": 7, "parts": plain}), "--strict"), want, 2e-6)
    assert tool.compute(oblique({"mass": 7, "parts": plain}, PLATE))["mass"] == pytest.approx(7 + 19.625)


def test_where_the_order_decides_a_warning_gives_both_masses(tool):
    bar = brick((0, -0.3, -0.02), (0.1, 0.3, 0.05), name="bar", density=900)
    result = tool.compute(oblique(PLATE, bar))
    assert codes_of(result) == ["solids-overlap"]
    for order in ([PLATE, bar], [bar, PLATE]):
        assert f"{last_wins(order)['mass']:.6g} kg" in result["diagnostics"][0]["message"]
    assert codes_of(tool.compute(oblique(PLATE, bar, overlap="merge"))) == []
    assert codes_of(tool.compute(oblique(PLATE, bar | {"density": 7800}))) == []


def test_a_light_cut_out_stands_with_a_warning(tool):
    result = tool.compute(oblique(PLATE, HOLE | {"density": ALUMINIUM}))
    assert result["mass"] == pytest.approx(19.625 - 0.08 * 0.07 * 0.02 * ALUMINIUM) and codes_of(result) == ["cut-out-light"]


def test_rows_without_a_position_and_counts_of_a_row_add(tool):
    rows = "name,shape,size,material,count\nbase,box,0.2;0.1;0.01,steel,2\nlid,box,0.2;0.1;0.02,steel,1\n"
    assert tool.json(tool.write(rows, "bom.csv"))["mass"] == pytest.approx(0.2 * 0.1 * 0.04 * STEEL)
    assert tool.compute(model_of({"include": "bom.csv"}))["mass"] == pytest.approx(0.2 * 0.1 * 0.04 * STEEL)


def test_a_sweep_sees_parts_that_come_to_overlap(tool):
    slider = brick((0, 0, 0), (0.1, 0.1, 0.02), density=STEEL) | {"position": ["x", 0, 0.01]}
    check = {"quantity": "mass", "min": 20, "sweep": ["x"]}
    model = model_of(PLATE, slider, parameters={"x": {"default": 0.6, "min": -0.6, "max": 0.6}}, checks=[check])
    assert tool.json("check", tool.write(model), status=1)["checks"][0]["value"] == pytest.approx(19.625)


def test_an_overfilled_tank_still_opens(tool):
    fuel = {"shape": "box", "size": [0.4, 0.2, 0.1], "material": "water", "fill": "7.9 L"}
    result = tool.compute(model_of(fuel, {"shape": "box", "size": [0.1, 0.1, 0.05], "density": 2000}))
    assert result["mass"] == pytest.approx(7.9 + 1) and codes_of(result) == ["fill-invalid"]


@pytest.mark.parametrize("seed, densities, cut_share", [(1, [STEEL], 0), (2, [STEEL], 0.2), (3, [900, STEEL], 0)])
def test_a_crowd_is_sampled_within_its_stated_error(tool, seed, densities, cut_share):
    rng = random.Random(seed)
    bricks = random_bricks(rng, 1500, densities[:1], cut_share)
    bricks[0] = brick((0, 0, 0), (0.7, 0.7, 0.7), density=densities[0])  # So that every cut-out has something to cut.
    inserts = [brick((0.15, 0.25, 0.35), (0.45, 0.5, 0.6), density=densities[-1])]
    bricks.append(brick((0.1, 0.2, 0.3), (0.5, 0.6, 0.7), density=densities[0]))
    result = tool.compute(oblique(*inserts, *bricks) if len(densities) > 1 else oblique(*bricks))
    assert 1e-6 < result["relative_error"] < 0.03
    want = last_wins([*bricks, *inserts] if len(densities) > 1 else bricks)
    assert_same_body(result, want, result["relative_error"])


def test_a_crowd_that_only_seems_to_overlap_stays_exact(tool):
    rod = {"shape": "cylinder", "radius": 0.001, "length": 10, "density": STEEL, "repeat": {"count": 3500, "offset": [0.002, 0, 0]}}
    assert tool.compute(oblique(rod), "--strict")["mass"] == pytest.approx(3500 * math.pi * 1e-5 * STEEL, rel=1e-13)


def test_many_holes_stay_exact(tool):
    holes = {"shape": "cylinder", "radius": 0.001, "length": 0.02, "subtract": True, "repeat": {"count": 90, "offset": [0.003, 0, 0]}}
    grid = {"parts": [holes], "position": [-0.15, -0.08, 0.01], "repeat": {"count": 60, "offset": [0, 0.003, 0]}, "density": STEEL}
    assert tool.compute(oblique(PLATE, grid), "--strict")["mass"] == pytest.approx(19.625 - 5400 * math.pi * 2e-8 * STEEL, rel=1e-13)


def fine_box(low, high, steps):
    """With 12 × steps² triangles."""
    grid = np.linspace(0, 1, steps + 1)
    u, v = np.meshgrid(np.arange(steps), np.arange(steps))
    quads = np.stack([np.stack([grid[u + du], grid[v + dv]], -1) for du, dv in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))], -2).reshape(-1, 3, 2)
    sides = [np.roll(np.concatenate([quads[:, ::2 * side - 1], np.full((len(quads), 3, 1), side)], -1), axis, -1) for axis in range(3) for side in (0, 1)]
    return np.array(low) + np.concatenate(sides) * (np.array(high) - low)


def stl_of(*shells):
    records = np.zeros(sum(map(len, shells)), dtype=[("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("more", "<u2")])
    records["corners"] = np.concatenate(shells)
    return bytes(80) + len(records).to_bytes(4, "little") + records.tobytes()


SHELLS = [((0, 0, 0), (0.5, 0.25, 0.125)), ((0.375, 0.125, 0.0625), (0.625, 0.75, 0.25))]


@pytest.mark.parametrize("steps, tolerance", [(1, 1e-6), (20, 1e-3), (100, 1e-3)])
def test_a_meshs_shells_count_once_at_every_size(tool, steps, tolerance):
    tool.write(stl_of(*(fine_box(*box, steps) for box in SHELLS)), "two.stl")
    bricks = [brick(*box, density=500) for box in SHELLS]
    result = tool.json("two.stl", "--density", 500, "--strict")
    assert result["relative_error"] < tolerance and "plain sum is 2.2% more" in result["diagnostics"][0]["message"]
    assert_same_body(result, by_cells(bricks, lambda inside: 500, placed=False), max(result["relative_error"], 1e-12))
    added = tool.json("two.stl", "--density", 500, "--overlap", "add")
    assert_same_body(added, by_cells(bricks, lambda inside: 500 * len(inside), placed=False), 1e-12)


def test_an_inverted_shell_of_a_large_mesh_is_found(tool):
    boxes = [SHELLS[0], ((1, 1, 1), (1.125, 1.0625, 1.25))]
    tool.write(stl_of(fine_box(*boxes[0], 130), fine_box(*boxes[1], 2)[:, ::-1]), "two.stl")
    result = tool.json("two.stl", "--density", 500)
    assert codes_of(result) == ["mesh-reoriented"]
    assert_same_body(result, by_cells([brick(*box) for box in boxes], lambda inside: 500, placed=False), 1e-12)


@pytest.mark.parametrize("steps", [1, 130])
def test_a_mesh_of_any_size_is_merged_with_its_neighbours(tool, steps):
    tool.write(stl_of(fine_box(*SHELLS[0], steps)), "one.stl")
    bricks = [brick(*box, density=500) for box in SHELLS]
    result = tool.compute(oblique({"shape": "mesh", "file": "one.stl", "density": 500}, bricks[1]), "--strict")
    assert result["relative_error"] < 1e-3
    assert_same_body(result, last_wins(bricks), max(result["relative_error"], 1e-12))


def test_fix_weighs_a_links_shapes_once(tool):
    shapes = "".join(f'<collision><origin xyz="{" ".join(map(str, part["position"]))}"/><geometry><box size="{" ".join(map(str, part["size"]))}"/>'
                     "</geometry></collision>" for part in (PLATE, RIB))
    tool.write(f'<robot name="r"><link name="a">{shapes}</link></robot>', "r.urdf")
    tool.ok("fix", "r.urdf", "--all", "--density", STEEL, "-o", "once.urdf")
    assert_same_body(tool.json("once.urdf"), by_cells([PLATE, RIB], lambda inside: STEEL, placed=False), 2e-6)


@pytest.mark.parametrize("section", ["bar", "box", "angle", "channel", "tee", "i"])
def test_a_beams_corners_are_true_arcs(tool, section):
    """Its closed form, against slices of its two halves, and against the area of a circle."""
    beam = {"shape": "beam", "section": section, "width": 0.06, "height": 0.04, "length": 0.3, "corner_radius": 0.008, "density": STEEL}
    beam |= {} if section == "bar" else {"wall": 0.003}
    whole = tool.compute(oblique(beam))
    spandrels = {"bar": -4, "box": -4 + 4 * (5 / 8)**2, "angle": 1, "channel": 2, "tee": 2, "i": 4}[section]
    sharp = tool.compute(oblique(beam | {"corner_radius": 0}))["mass"]
    assert whole["mass"] == pytest.approx(sharp + spandrels * (1 - math.pi / 4) * 0.008**2 * 0.3 * STEEL, rel=1e-13)
    slant = {"rpy": [31, 17, 40]}
    knife = {"shape": "box", "size": [2, 2, 2], "position": list(oracle.rotation_of(slant) @ [1.004, 0, 0]), "rotation": slant}
    halves = [{"overlap": "merge", "parts": [beam, knife | {action: True}]} for action in ("subtract", "intersect")]
    result = tool.compute(oblique(*halves, overlap="add"), "--accuracy", "1e-8", "--parts")
    assert all(0.05 < result["parts"][i]["share_left"] < 0.95 for i in (0, 2))
    assert_same_body(result, whole, 2e-8)


def test_caps_that_cut_through_a_rippled_sheet_are_refused(tool):
    points = [[i / 20, j / 20, 0.05 * math.sin(i * math.pi / 10) * math.sin(j * math.pi / 20) * (1 + i / 100)] for i in range(21) for j in range(21)]
    faces = [[a, a + 21, a + 22, a + 1] for a in (21 * i + j for i in range(20) for j in range(20))]
    tool.write("".join(f"v {x} {y} {z}\n" for x, y, z in points) + "".join(f"f {a + 1} {b + 1} {c + 1} {d + 1}\n" for a, b, c, d in faces), "sheet.obj")
    for command in ("compute", "check"):
        assert "--thickness" in tool.json(command, "sheet.obj", "--cap", "--density", 1000, status=2)["diagnostics"][0]["hint"]


def test_a_tilted_hemisphere_is_found_to_lie_inside(tool):
    dome = {"shape": "hemisphere", "radius": 1, "density": 8000, "rotation": {"axis": [1, 1, 0], "angle": 30}}
    result = tool.compute(model_of(dome, {"shape": "box", "size": [4, 4, 4], "density": 1000, "position": [0, 0, 1.4]}))
    assert result["mass"] == pytest.approx(64_000 + 7000 * 2 / 3 * math.pi, rel=1e-6)
