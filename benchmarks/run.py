"""Times whole `gen` processes and prints medians: python benchmarks/run.py [--more] [--runs 7]

Machines differ, so times are also given in units: the wall time of a fixed Python loop, measured
between the jobs.
"""

import argparse
import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import generator

GEN = [sys.executable, "-m", "generator"]
UNIT = [sys.executable, "-c", "sum(i * i for i in range(10**7))"]
CORE = "--topic bayes,standard-error,mle,conditional-independence --n 10 --format pdf"

# (arguments, R/exams 2.4-2 in units, our target in units)
TARGETS = [
    ("--topic bayes --n 50", 4.17, 0.83),
    (CORE, 2.32, 0.58),
    (f"{CORE} --versions 30", 55.6, 1.85),
    ("--topic bayes --n 50 --format moodle", 3.23, 0.54),
    ("--topic bayes --n 5000 --format json", 127, 3.2),
    ("--help", None, 0.15),
    ("list", None, 0.30),
]
TOPICS = dict.fromkeys(listing.topic for listing in generator.list_templates())
FORMATS = ("anki", "pdf", "html", "docx", "moodle", "canvas")
MORE = [
    *(f"--topic {topic} --n {n} --format json" for topic in TOPICS for n in (50, 500)),
    *(f"--topic all --n {n} --format {name}" for name in FORMATS for n in (50, 500)),
    *(f"--topic all --versions {versions} --format anki" for versions in (31, 310)),
    "show mle/gaussian",
    "check bayes/positive-test",
    "check",
]


def seconds(command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--more", action="store_true", help="every topic and format instead")
    options = parser.parse_args()
    compileall.compile_dir(Path(generator.__file__).parent, quiet=1)
    jobs = [(job, None, None) for job in MORE] if options.more else TARGETS
    times: dict[str, list[float]] = {job: [] for job, _, _ in jobs}
    units = []
    for _ in range(options.runs):
        for job, runs in times.items():
            units.append(seconds(UNIT))
            runs.append(seconds([*GEN, *job.split()]))
    unit = statistics.median(units)
    print(f"One unit is {unit:.2f} s. Medians of {options.runs} runs, each with a fresh seed.\n")
    print("| `gen` | Seconds | Units | Target | R/exams | Times as fast |\n" + "|---" * 6 + "|")
    for job, peer, target in jobs:
        taken = statistics.median(times[job])
        ratio = f"{peer * unit / taken:.1f}" if peer else ""
        cells = [f"`{job}`", f"{taken:.2f}", f"{taken / unit:.2f}", target or "", peer or "", ratio]
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
