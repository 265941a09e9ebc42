"""Times whole processes, and prints Markdown tables: run.py BINARY [NAME...]"""
import sys
import tempfile
from pathlib import Path

import meshes
import vehicles

BENCHMARKS = {"meshes": meshes.run, "vehicles": vehicles.run}


def main() -> None:
    for name in sys.argv[2:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](sys.argv[1], Path(folder))


if __name__ == "__main__":
    main()
