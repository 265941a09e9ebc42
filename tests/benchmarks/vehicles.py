"""Checks a 1,000-part vehicle over 10 cases, with a sweep of two tanks."""
import json
import random
from pathlib import Path

from timing import measure


def vehicle(part_count: int, check: dict[str, object], stretch: str = "") -> dict[str, object]:
    rng = random.Random(1)
    parts: list[dict[str, object]] = [
        {"shape": "box", "size": [0.05, 0.06, 0.07], "material": "aluminium", "rotation": {"rpy": [i, 2 * i, 3 * i]},
         "position": [f"{i % 25 * 0.12:.2f}{stretch}", i // 25 % 10 * 0.12 - 0.54, 0.2 + i // 250 * 0.12],
         "tolerance": {"mass": f"{rng.uniform(1, 5):.1f}%", "position": [0.002, 0.002, 0.002]}} for i in range(part_count - 3)]
    parts.append({"shape": "point", "mass": "cargo", "position": [0.4, 0.1, 0.9]})
    for tank, x in (("front", 2.2), ("rear", 0.5)):
        parts.append({"shape": "cylinder", "radius": 0.2, "length": 0.6, "material": "petrol", "fill": tank,
                      "position": [x, 0, -0.4], "rotation": {"rpy": [80, 0, 10]}})
    level = {"default": 1, "min": 0, "max": 1}
    wheels = {"fl": [2.9, 0.8, -0.8], "fr": [2.9, -0.8, -0.8], "rl": [0, 0.8, -0.8], "rr": [0, -0.8, -0.8]}
    return {"parameters": {"front": level, "rear": level, "cargo": 0}, "parts": parts, "points": wheels,
            "vehicle": {"wheels": list(wheels)}, "cases": {f"cargo {i}": {"cargo": 10 * i} for i in range(1, 10)},
            "checks": [check | {"sweep": ["front", "rear"]}]}


def run(binary: str, folder: Path) -> None:
    limits: dict[str, object] = {"quantity": "front_percent", "min": 30, "max": 70}
    worst: dict[str, object] = {"tolerances": "worst_case"}
    envelope = {"x": "front_percent", "y": "mass", "polygon": [[30, 400], [70, 400], [65, 900], [38, 900]]}
    print("| Check | Time |\n|---|---|")
    for name, model in {"limits": vehicle(1000, limits), "limits, worst case": vehicle(1000, limits | worst),
                        "envelope, worst case": vehicle(1000, {"envelope": envelope} | worst),
                        "limits, where every part depends on the sweep": vehicle(1000, limits, " + front / 100")}.items():
        (folder / "vehicle.json").write_text(json.dumps(model))
        print(f"| {name} | {measure([binary, 'check', '--strict', str(folder / 'vehicle.json')], 3).seconds:.2f} s |")
