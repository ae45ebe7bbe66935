import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import generator
from generator.cli.options import cores

GEN = [sys.executable, "-m", "generator"]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_main_job_says_what_it_wrote_and_how_to_repeat_it(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    result = run("--topic", "bayes", "--n", 12, "--title", "Zoë's $5 quiz", "--out", "my décks")
    written = files_in(tmp_path / "my décks")
    summary, deck, sheet, key, tip, _, command = result.stdout.splitlines()
    assert summary == "Verified 15 answers in 12 questions. Wrote:"
    assert deck.endswith("12 cards; holds answers")
    assert "-worksheet.pdf" in sheet
    assert sheet.endswith("pages, A4; no answers")
    assert key.endswith("holds answers")
    assert "--versions 31" in tip
    assert len(written) == 3

    assert run(*shlex.split(command)[1:]).stdout == result.stdout
    assert files_in(tmp_path / "my décks") == written


def test_json_has_the_documented_fields(run, tmp_path):
    run("--template", "bayes/positive-test", "--seed", 7, "--format", "json", "--name", "x")
    data = json.loads((tmp_path / "decks/x.json").read_text(encoding="utf-8"))
    (version,) = data["versions"]
    (question,) = version["questions"]
    (part,) = question["parts"]
    assert (data["format"], data["seed"], data["title"], version["label"]) == (
        1,
        "7",
        "Bayes' rule",
        "1",
    )
    prior, hit, alarm = (
        eval(question["params"][name]) for name in ("prevalence", "sensitivity", "false_alarm")
    )
    assert part["value"] == pytest.approx(prior * hit / (prior * hit + (1 - prior) * alarm))
    assert part["value"] == pytest.approx(eval(part["exact"]))
    assert (part["kind"], part["solver"]) == ("number", "enumeration")
    assert float(part["accept"][0]) < float(part["shown"]) < float(part["accept"][1])
    assert f"to {len(part['shown']) - 2} places" in part["prompt"]
    assert part["mistakes"][0]["value"] == pytest.approx(hit)


def test_show_verifies_a_teachers_own_numbers(run):
    numbers = ["prevalence=0.01", "sensitivity=0.95", "false_alarm=1/20", "story=2", "units=joints"]
    result = run("show", "bayes/positive-test", *(f"--set={setting}" for setting in numbers))
    assert "Answer: 0.1610 (exactly 19/118; accept 0.1609 to 0.1611)" in result.stdout
    assert "Of the joints on a pipeline, 1% are cracked" in result.stdout
    assert "0.95 × 0.01 = 0.0095" in result.stdout


def test_every_template_shows_in_a_terminal_and_can_be_set_back(run):
    for listing in generator.list_templates():
        result = run("show", listing.id, "--seed", 1)
        assert result.exit_code == 0
        assert "\\" not in result.stdout.split("Params:")[0], listing.id


def test_list_starts_each_templates_line_with_its_id(run):
    lines = run("list", "--topic", "map").stdout.splitlines()
    assert [line.split()[0] for line in lines[1:]] == [
        item.id for item in generator.list_templates("map")
    ]


def test_help_and_version(run):
    assert "gen --topic bayes --n 50" in run("--help").stdout
    assert run("--version").stdout == f"Oddsmith {generator.__version__}\n"


def test_new_writes_a_template_that_passes_and_never_overwrites(run, tmp_path):
    assert run("new", "mine/first", "--library", "lib").exit_code == 0
    assert run("check", "mine/first", "--library", "lib").exit_code == 0
    assert run("new", "mine/first", "--library", "lib", "--from", "mle/poisson").exit_code == 2
    assert "At least one" in (tmp_path / "lib/mine/first.yaml").read_text(encoding="utf-8")
    run("new", "mine/copy", "--library", "lib", "--from", "mle/poisson")
    assert "Poisson" in run("show", "mine/copy", "--library", "lib").stdout


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("--topic bays", 2, "Did you mean 'bayes'?"),
        ("--template positive-test", 2, "Did you mean 'bayes/positive-test'?"),
        ("--n 5", 2, "Choose a topic"),
        ("--topic bayes --n 0", 2, "at least 1"),
        ("--topic bayes --versions 0", 2, "at least 1"),
        ("--topic bayes --n 10001", 2, "limit of 10,000"),
        ("--topic bayes --n 1000 --versions 101", 2, "limit of 100,000"),
        ("--template rules/identity --n 17", 2, "only 16"),
        ("--topic bayes --format pfd", 2, "Did you mean 'pdf'?"),
        ("--topic bayes --level 4", 2, "level 4"),
        ("--topic bayes --library nowhere", 2, "does not exist"),
        ("--topic bayes --name ../up", 2, "name"),
        ("--topic bayes --roster nobody.csv", 2, "nobody.csv"),
        ("--recipe nothing.yaml", 2, "nothing.yaml"),
        ("--topic bayes list", 2, "after `list`"),
        ("new ../up --library lib", 2, "cannot be"),
        ("show bayes/positive-test --set prevalance=0.1", 2, "Did you mean 'prevalence'?"),
        ("show bayes/positive-test --set prevalence=5%", 2, "0.05"),
        ("show bayes/positive-test --set prevalence=abc", 2, "number"),
        ("show bayes/positive-test --set story=9", 2, "from 1 to 4"),
        ("show bayes/count-table --set rest=1", 2, "follows from"),
        ("show bayes/positive-test --set sensitivity=1.5", 1, "at most 1"),
        ("show bayes/positive-test --set prevalence=1/3", 1, "rounded"),
    ],
)
def test_bad_input_gets_a_clear_error_and_no_files(run, tmp_path, command, status, words):
    result = run(*command.split())
    assert result.exit_code == status
    assert words in result.stderr
    assert not list(tmp_path.iterdir())


def test_an_unwritable_folder(run, tmp_path):
    (tmp_path / "taken").write_text("a file")
    result = run("--topic", "bayes", "--out", "taken/decks")
    assert result.exit_code == 2
    assert "taken" in result.stderr


def test_a_named_file_is_replaced_only_with_force(run, tmp_path):
    job = ["--topic", "bayes", "--n", 2, "--format", "json", "--name", "quiz"]
    run(*job)
    first = files_in(tmp_path / "decks")
    assert "--force" in run(*job).stderr
    assert files_in(tmp_path / "decks") == first
    assert run(*job, "--force").exit_code == 0
    assert files_in(tmp_path / "decks") != first


def test_light_commands_import_no_heavy_library(tmp_path):
    def imported(*words):
        command = [sys.executable, "-X", "importtime", *GEN[1:], *words]
        log = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stderr
        return {line.rpartition("|")[2].strip() for line in log.splitlines()}

    assert imported("list").isdisjoint({"jinja2", "numpy", "sympy", "typst", "genanki"})
    loaded = imported("--topic", "all", "--format", "json")
    assert "jinja2" in loaded
    assert loaded.isdisjoint({"numpy", "sympy", "typst", "genanki", "openpyxl"})


def test_a_terminal_that_is_not_utf8(tmp_path):
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    result = subprocess.run([*GEN, "show", "mle/gaussian"], env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Answer (a)" in result.stdout


def test_a_closed_pipe_loses_no_file(tmp_path):
    command = [*GEN, "--topic", "bayes", "--format", "json"]
    process = subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert process.stderr.read() == b""
    process.wait()
    (written,) = (tmp_path / "decks").iterdir()
    assert json.loads(written.read_bytes())["format"] == 1


def test_two_runs_into_one_folder(tmp_path):
    command = [*GEN, "--topic", "bayes", "--n", "3", "--seed"]
    runs = [
        subprocess.Popen([*command, seed], cwd=tmp_path, stdout=subprocess.DEVNULL)
        for seed in "112"
    ]
    assert [process.wait() for process in runs] == [0, 0, 0]
    assert len(files_in(tmp_path / "decks")) == 6


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_stopped_leaves_earlier_files_whole(run, tmp_path, name):
    run("--topic", "bayes", "--n", 2, "--name", "quiz")
    earlier = files_in(tmp_path / "decks")
    command = [*GEN, "--topic", "all", "--versions", "1000", "--name", "quiz", "--force"]
    process = subprocess.Popen(
        command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    )
    time.sleep(3)
    # Ctrl-C reaches the whole group. A kill reaches the parent, and its workers must then end too.
    (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
    _, errors = process.communicate(timeout=20)
    assert files_in(tmp_path / "decks") == earlier
    assert b"Traceback" not in errors
    if name == "SIGINT":
        assert (process.returncode, errors.strip()[:11]) == (130, b"Interrupted")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds workers through /proc")
@pytest.mark.skipif(cores() < 2, reason="one core starts no workers")
def test_a_worker_that_is_killed_stops_the_run(tmp_path):
    command = [*GEN, "--topic", "all", "--versions", "1000", "--format", "json"]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while len(workers := children.read_text().split()) < 2:
        time.sleep(0.1)
    os.kill(int(workers[-1]), signal.SIGKILL)
    _, errors = process.communicate(timeout=20)
    assert (process.returncode, errors[:22]) == (1, "Error: the run stopped")
    assert not list(tmp_path.iterdir())


def test_a_run_tunes_the_garbage_collector_and_an_import_does_not():
    script = """
import gc, sys
usual, frozen = gc.get_threshold(), gc.get_freeze_count()
from generator.cli import main
assert gc.get_threshold() == usual
sys.argv[1:] = ["--version"]
try:
    main()
except SystemExit:
    assert gc.isenabled() and gc.get_threshold() > usual and gc.get_freeze_count() > frozen
"""
    subprocess.run([sys.executable, "-c", script], check=True)
