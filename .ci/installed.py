"""Installs the project from a wheel and from a git URL, and runs the main job away from it."""

import json
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORE_TOPICS = ("bayes", "standard-error", "mle", "conditional-independence")
PIP = (sys.executable, "-m", "pip", "-q")


def main_job(source: str, folder: Path) -> None:
    """Only the libraries are borrowed from this environment: -S leaves its editable install out."""
    target = folder / "installed"
    subprocess.run([*PIP, "install", "--no-deps", "--target", target, source], check=True)
    start = (
        f"import sys; sys.path[:0] = {[str(target), sysconfig.get_path('purelib')]!r}; "
        "from generator.cli import main; main()"
    )
    for topic in CORE_TOPICS:
        options = ["--topic", topic, "--n", "50", "--name", topic, "--format", "anki,pdf,json,html"]
        subprocess.run([sys.executable, "-S", "-c", start, *options], cwd=folder, check=True)
        written = json.loads((folder / "decks" / f"{topic}.json").read_text(encoding="utf-8"))
        questions = written["versions"][0]["questions"]
        readings = {(q["question"], *(part["prompt"] for part in q["parts"])) for q in questions}
        if len(readings) != 50:
            sys.exit(f"{topic} gave {len(readings)} different questions, not 50.")


with tempfile.TemporaryDirectory() as scratch:
    clone, wheels = Path(scratch, "clone"), Path(scratch, "wheels")
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", wheels, clone], check=True)
    main_job(str(next(wheels.glob("*.whl"))), wheels)
    (from_git := Path(scratch, "from-git")).mkdir()
    main_job(f"git+{clone.as_uri()}", from_git)
