import statistics
import subprocess
import time
from dataclasses import dataclass


@dataclass
class Timing:
    seconds: float
    mebibytes: float
    output: str


def measure(command: list[str], runs: int, status: int = 0) -> Timing:
    """The median time. A first run, which also warms the page cache, gives the peak memory and the output."""
    # GNU time, because a child of ours would start with this process's memory on its record.
    keeps_output = command[0] != "cat"
    first = subprocess.run(["/usr/bin/time", "-f", "%M", *command], text=True, stderr=subprocess.PIPE,
                           stdout=subprocess.PIPE if keeps_output else subprocess.DEVNULL)
    if first.returncode != status:
        raise SystemExit(first.stderr)
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        seconds.append(time.perf_counter() - start)
        if run.returncode != status:
            raise SystemExit(f"A timed run exited with {run.returncode}: {' '.join(command)}")
    return Timing(statistics.median(seconds), int(first.stderr.split()[-1]) / 1024, first.stdout or "")
