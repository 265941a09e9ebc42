"""Merges welded frames, a heap of boxes, and a million parts that overlap nothing."""
import json
import random
from pathlib import Path

from timing import measure


def frame(count: int) -> dict[str, object]:
    """A square lattice mast, with six tubes at each node."""
    rng = random.Random(1)
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    rings = [[[0.4 * c + rng.uniform(-0.06, 0.06) for c in (bay, *corner)] for corner in corners] for bay in range(count // 12 + 2)]
    ends = [(ring[i], end) for ring, following in zip(rings, rings[1:]) for i in range(4)
            for end in (ring[i - 1], following[i], following[i - 1])]
    return {"parts": [{"shape": "tube", "radius": 0.0127, "inner_radius": 0.0107, "density": 7850, "from": a, "to": b}
                      for a, b in ends[:count]]}


def heap(count: int) -> dict[str, object]:
    """Each box meets hundreds of others."""
    rng = random.Random(1)
    return {"parts": [{"shape": "box", "size": [rng.uniform(0.1, 1) for _ in range(3)], "density": 1000, "position": [rng.uniform(-2, 2) for _ in range(3)],
                       "rotation": {"rpy": [rng.uniform(-180, 180) for _ in range(3)]}} for _ in range(count)]}


def separate(is_listed: bool) -> dict[str, object]:
    part: dict[str, object] = {"shape": "box", "size": [0.5, 0.4, 0.3], "density": 1000, "rotation": {"rpy": [10, 20, 30]}}
    if is_listed:
        return {"parts": [part | {"position": [i % 100, i // 100 % 100, i // 10_000]} for i in range(1_000_000)]}
    for offset in ([1, 0, 0], [0, 1, 0], [0, 0, 1]):
        part = {"parts": [part | {"repeat": {"count": 100, "offset": offset}}]}
    return part


def run(binary: str, folder: Path) -> None:
    file = folder / "merged.json"
    command = [binary, str(file), "--format", "json", "--overlap"]
    print("| Model | `--accuracy` | Time | `relative_error` |\n|---|---|---|---|")
    for count, accuracy in ((200, "1e-6"), (200, "1e-8"), (2000, "1e-6")):
        file.write_text(json.dumps(frame(count)))
        timing = measure([*command, "merge", "--accuracy", accuracy], 3)
        print(f"| {count:,} tubes | {accuracy} | {timing.seconds:.2f} s | {json.loads(timing.output)['relative_error']:.0e} |")
    print("\n| Under `auto` | Time | `relative_error` |\n|---|---|---|")
    for name, model in (("2,000 tubes", frame(2000)), ("20,000 boxes in a heap", heap(20_000))):
        file.write_text(json.dumps(model))
        timing = measure([*command, "auto"], 3)
        print(f"| {name} | {timing.seconds:.2f} s | {json.loads(timing.output)['relative_error']:.0e} |")
    print("\n| A million separate boxes | `add` | `auto` | `merge` |\n|---|---|---|---|")
    for name, is_listed in (("listed one by one", True), ("made by `repeat`", False)):
        file.write_text(json.dumps(separate(is_listed)))
        seconds = (measure([*command, rule], 3).seconds for rule in ("add", "auto", "merge"))
        print(f"| {name} | " + " | ".join(f"{one:.2f} s" for one in seconds) + " |")
