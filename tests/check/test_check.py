"""`gen check` as an author meets it: each planted fault must be found, named and reproducible."""

import json
import shlex
import subprocess
import sys

import pytest
import yaml

import generator
from generator.authoring.catalog import Catalog
from generator.authoring.compiling import compile_template
from generator.base.errors import Place
from generator.base.records import Question
from generator.check import reproduce, runner
from tests.support import marking_samples

BASE = {
    "title": "Both",
    "params": {"a": "between(0.2, 0.8, 0.1)", "b": "between(0.3, 0.6, 0.1)"},
    "model": {"A": "bernoulli(a)", "B": "bernoulli(b)"},
    "steps": {"both": "a * b"},
    "question": r"Independent events have chances \var{a} and \var{b}.",
    "solution": r"$\var{both | work}$",
}
PART = {"prompt": "What is the chance of both?", "ask": "P(A and B)", "answer": "both"}
LARGE = {"a": "between(0.2, 0.8, 0.001)", "b": "between(0.3, 0.6, 0.001)"}
ONLY_A = r"Independent events have chances \var{a} and something else."


def text(part=None, **changes):
    return yaml.safe_dump(
        BASE | {"parts": [PART | (part or {})]} | changes, sort_keys=False, width=10_000
    )


@pytest.fixture
def check(library):
    def report(part=None, **changes):
        (found,) = generator.check_templates("mine/it", libraries=library(text(part, **changes)))
        return found

    return report


def fault(report, check):
    (finding,) = (finding for finding in report.findings if finding.fails)
    assert (finding.check, report.passed) == (check, False), str(finding)
    return finding


def warnings(report):
    assert report.passed, [str(finding) for finding in report.findings]
    return "\n".join(map(str, report.findings))


def rerun(run, command):
    return run(*shlex.split(command)[1:])


def test_the_size_of_a_sample_follows_what_its_questions_print(check, monkeypatch):
    plain = check(params=LARGE).swept
    monkeypatch.setattr(Question, "__repr__", lambda self: "a long name" * 10_000)
    assert check(params=LARGE).swept == plain
    assert check(params=LARGE, solution=BASE["solution"] + " So it is." * 1_900).swept < plain


def test_a_small_space_is_swept_in_full(check):
    report = check(require=["a != b"])
    assert not warnings(report)
    assert (report.exhaustive, report.swept) == (True, 24)
    assert (report.variants, report.variants_basis) == (24, "exact")
    assert report.redrawn == pytest.approx(4 / 28, abs=1e-3)
    assert (report.answers[0].low, report.answers[0].high) == ("0.060", "0.480")
    assert (report.proof, report.simulated) == ("proved", 3)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": {"both": "a * b + (a == 0.7 and b == 0.4)"}}, "The steps give"),
        ({"params": LARGE, "steps": {"both": "a * b + (a == 0.8 and b == 0.3)"}}, "The steps give"),
        ({"params": {"a": "between(0.5, 1.1, 0.1)", "b": "0.5"}}, "at most 1"),
        ({"params": {"a": "one_of(0.2, 0.7)", "b": "between(a, 0.6, 0.1)"}}, "low <= high"),
        ({"params": {"a": "0.5", "b": "1 / between(0, 40)"}}, "divides by zero"),
        (
            {
                "params": {"root": "sqrt(between(2, 40))"} | BASE["params"],
                "steps": {"both": "a * b + (4.1 < root < 4.2)"},
            },
            "The steps give",
        ),
        (
            {
                "params": {"names": """shuffled(["it's", "a b", "$c"])"""} | BASE["params"],
                "steps": {"both": 'a * b + (names[0] == "$c" and names[1] == "a b")'},
            },
            "The steps give",
        ),
        (
            {
                "params": LARGE,
                "stories": [{"k": k} for k in range(100)],
                "cases": [{"steps": {"both": "a * b"}}, {"steps": {"both": "a * b + (k == 77)"}}],
            },
            "The steps give",
        ),
    ],
    ids=["one", "corner", "model", "range", "draw", "irrational", "text", "story"],
)
def test_a_sweep_failure_is_reproduced_by_its_command(check, run, changes, message):
    finding = fault(check(**changes), "sweep")
    assert message in finding.message
    (command,) = finding.commands
    for _ in range(3):
        result = rerun(run, command)
        assert result.exit_code == 1
        assert finding.message in result.output


def test_the_proof_finds_what_a_sample_misses(check, run):
    steps = {"both": "a * b + (0.1 if [a, b] == [0.437, 0.512] else 0)"}
    report = check(params=LARGE, steps=steps)
    assert report.proof == "refuted"
    assert "The steps give" in rerun(run, fault(report, "proof").commands[0]).output


@pytest.mark.parametrize("require", ["a > 1", "a < 0.203"])
def test_a_template_that_hardly_ever_fits_fails(check, require):
    assert "fit to print" in fault(check(params=LARGE, require=[require]), "sweep").message


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({}, "`b`"),
        ({"params": LARGE | {"a": "between(0.2, 0.8, 0.000001)"}}, "`b`"),
        ({"params": {"b": "one_of(0.2, 0.3)", "a": "between(b, 0.8, 0.005)"}}, "`b`"),
        ({"params": LARGE | {"b": "0.35"}}, "`b`"),
        ({"stories": [{"b": "0.5"}, {"b": "0.25"}]}, "the story"),
        ({"cases": [{"params": {"b": "0.5"}}, {"params": {"b": "0.25"}}]}, "the case"),
    ],
    ids=["small", "large", "dependent", "constant", "story", "case"],
)
def test_a_given_that_is_not_printed_fails(check, run, changes, named):
    finding = fault(check(question=ONLY_A, **changes), "answerability")
    assert f"Changing {named} changes" in finding.message
    first, second = (rerun(run, command).output.split("Answer:") for command in finding.commands)
    assert first[0] == second[0]
    assert first[1].split()[0] != second[1].split()[0]


def test_a_given_that_is_printed_too_coarsely_fails(check):
    question = r'The chances are \var{a} and \var{"high" if b > 0.4 else "low"}.'
    assert "`b`" in fault(check(question=question), "answerability").message


def test_hidden_params_that_change_no_answer_pass(check):
    params = {"tenths": "between(2, 8)", "a": "tenths / 10", "b": LARGE["b"], "c": "one_of(0.1, 1)"}
    assert not warnings(check(params=params, model=BASE["model"] | {"C": "bernoulli(c)"}))


def test_a_formula_may_hide_the_numbers_of_its_symbols_only(check):
    part = {"kind": "formula", "mistakes": [{"value": "a + b", "why": "No."}]}
    changes = {"question": "The chances are $a$ and $b$.", "solution": r"$\var{both | formula}$"}
    report = check(part, symbols={"a": "a", "b": "b"}, **changes)
    assert (warnings(report), report.variants) == ("", 1)
    assert "`symbols`" in fault(check(part, symbols={"a": "a"}, **changes), "answerability").fix


def test_a_typed_constant_only_warns(check):
    report = check(params=LARGE | {"b": "0.35"}, question=r"The chances are \var{a} and 35%.")
    assert "--set would make the key wrong" in warnings(report)


@pytest.mark.parametrize(
    "changes",
    [
        {"params": {"a": LARGE["a"]}, "steps": {"b": "0.35", "both": "a * b"}},
        {"params": {"a": LARGE["a"], "bs": "[0.35, 0.65]"}, "steps": {"both": "a * bs[0]"}},
        {"params": {"a": LARGE["a"]}, "stories": [{"b": 0.35}]},
    ],
    ids=["step", "list", "story"],
)
def test_a_decimal_that_the_question_does_not_give_fails(check, changes):
    changes |= {"model": {"A": "bernoulli(a)", "B": "bernoulli(0.35)"}}
    assert "rests on 0.35" in fault(check(question=ONLY_A, **changes), "answerability").message
    for given in ("0.35", "35%", r"$\frac{7}{20}$", "not 65%"):
        assert not warnings(check(question=rf"They are \var{{a}} and {given}.", **changes))


def test_a_tolerance_is_not_a_given(check):
    assert not warnings(check(steps={"both": "a * b if a > 0.0013 else 0"}))


@pytest.mark.parametrize(
    ("part", "changes", "message"),
    [
        ({}, {"params": BASE["params"] | {"c": "between(1, 3)"}}, "param `c` is never used"),
        ({}, {"steps": {"s": "a", "t": "s", "both": "a * b"}}, "step `s` is never used"),
        ({}, {"stories": [{"unit": "egg"}]}, "story word `unit` is never used"),
        ({}, {"stories": [{"a": "0.5"}, {"a": "0.9"}], "require": ["a < 0.6"]}, "Story 2 never"),
        ({}, {"params": LARGE, "require": ["a < 0.23"]}, "of draws are unfit"),
        ({}, {"require": ["a * b == 0.12"]}, "is always 0.120"),
        ({}, {"require": ["a == 0.2"]}, "so few variants (4)"),
        (
            {"mistakes": [{"value": "a", "why": "No."}, {"value": "b * a", "why": "No."}]},
            {},
            "never gives a wrong answer",
        ),
        ({"ask": "P(A and B) < 2 / 5", "answer": "both < 2 / 5"}, {}, "is Yes 89% of the time"),
        (
            {
                "ask": "P(A and B) < 2 / 5",
                "answer": "both < 2 / 5",
                "choices": [{"value": "False", "text": "More"}, {"value": "True", "text": "Less"}],
            },
            {},
            "is choice 2 89% of the time",
        ),
    ],
)
def test_poor_quality_warns(check, part, changes, message):
    assert message in warnings(check(part, **changes))


@pytest.mark.parametrize(
    ("params", "true"),
    [
        ({"a": "between(0.2, 0.8, 0.01)", "b": "between(0.3, 0.6, 0.01)"}, 61 * 31),
        ({"a": "between(0.2, 0.8, 0.01)", "b": "max(draws(3, one_of(0.3, 0.4)))"}, 61 * 2),
        (LARGE, 601 * 301),
    ],
)
def test_the_number_of_variants_is_estimated(check, params, true):
    report = check(params=params | {"spare": "between(1, 1 + 9 * (a < 0.3))"})
    assert report.variants_basis == ("lower bound" if true > 10**5 else "estimate")
    assert report.variants == pytest.approx(true, rel=0.25) or 10**4 < report.variants < true


@pytest.mark.parametrize(
    ("word", "solution", "message"),
    [
        ("a | b", "| x | y |\n|--|--|\n| \\var{word} | 2 |", "has 3 cells"),
        ("a", "| \\var{word} | y |\n| 1 | 2 |", "not as a table"),
        (r"\frac{1}", r"$\var{word}$", "not valid LaTeX"),
        ("5% off", r"$x = \var{word}$", "bare %"),
        ("x^12", r"$\var{word}$", "first digit"),
        (r"\alpha", r"Let \var{word} be.", "outside a formula"),
        ("$x $", r"Let \var{word} be.", "A $ is printed"),
        ("2", r"It is \var{word}*\var{a}*\var{b}.", "signs vanish"),
    ],
)
def test_a_value_that_garbles_the_text_fails(check, word, solution, message):
    finding = fault(check(stories=[{"word": "z"}, {"word": word}], solution=solution), "text")
    assert message in finding.message
    assert "story=2" in finding.commands[0]


@pytest.mark.parametrize(
    ("word", "solution", "message"),
    [
        ("b * c", r"It is \var{word}.", "A * is printed"),
        (1, "It comes to\n\\var{word}. So it does.", "begins a numbered list"),
    ],
)
def test_a_value_that_spoils_the_layout_warns(check, word, solution, message):
    assert message in warnings(check(stories=[{"word": word}], solution=solution))


def test_ordinary_markdown_passes(check):
    solution = (
        "It costs $5, \\$\\var{a} or US\\$. A \\* star, *one*, **two**, `a*b $`, $a*b*c$ and\n"
        "$|x|$.\n\n| $|x|$ | a \\| b |\n|--|--|\n| | 2 |\n\n1. One\n2. Two: \\var{both}"
    )
    assert not warnings(check(solution=solution))


def test_a_page_that_does_not_compile_fails(check):
    stories = [{"word": word} for word in ("a", "b", "\U0010fffd", "d")]
    finding = fault(check(stories=stories, solution=r"\var{word}"), "page")
    assert "No font" in finding.message
    assert "story=3" in finding.commands[0]


HEAVY = "sum(sum(x for x in range(300)) for y in range(400)) > 0"


def test_a_costly_template_that_a_run_can_make_passes(check):
    report = check(params=LARGE, require=[HEAVY])
    assert "so costly" in warnings(report)
    assert report.swept >= 20


def test_a_template_whose_redraws_pass_the_limit_fails(check):
    report = check(params=LARGE, require=[HEAVY, "a < 0.21"])
    assert "operations" in fault(report, "sweep").message


FINE = {"a": "between(0.2013, 0.8, 0.0001)", "b": "between(0.3007, 0.6, 0.0001)"}
NO_PROOF = BASE["model"] | {"U": "uniform(0, 1)"}
ONE = "E(4 / pi / (1 + U**2))"
"""Which algebra cannot integrate, so that a part which holds it is only swept."""
TWO_CHOICES = [{"value": 1, "text": "A"}, {"value": 2, "text": "B"}]


@pytest.mark.parametrize(
    ("part", "changes", "message"),
    [
        ({"ask": f"{ONE} > 0 and P(A) > P(B)", "answer": "a >= b"}, {}, "The steps give"),
        (
            {"ask": f"{ONE} > 0 and P(A) >= 2 * P(B)", "answer": "floor(a / b) > 2 or a > 2 * b"},
            {},
            "The steps give",
        ),
        (
            {
                "ask": f"round({ONE}, 0) * ((P(A) > P(B)) + 2 * (P(A) < P(B)))",
                "answer": "(a > b) + 2 * (a < b)",
                "choices": TWO_CHOICES,
            },
            {},
            "value of no choice",
        ),
        (
            {"ask": "argmax(t)", "answer": "position([a, b], max(a, b))"},
            {"model": {"t": "unknown([0, 1])", "D": "observed(bernoulli([a, b][t]), [True])"}},
            "not unique",
        ),
        ({"ask": f"{ONE} * P(A and B)"}, {"require": ["1 / (a - b)**2 > 0"]}, "divides by zero"),
        (
            {"ask": f"{ONE} * P(A and B)", "answer": "both + (a == 0.4371 and b == 0.5123)"},
            {},
            "The steps give",
        ),
    ],
    ids=["tie", "multiple", "choice", "candidates", "require", "two at once"],
)
def test_the_sweep_finds_a_rare_tie_where_nothing_can_be_proved(check, run, part, changes, message):
    changes = {"params": FINE, "model": NO_PROOF, "solution": "So."} | changes
    finding = fault(check(part, **changes), "sweep")
    assert message in finding.message
    assert message in rerun(run, finding.commands[0]).output


def test_each_kind_of_target_and_broken_files(library, run):
    folder = library(text(), "good")
    library("title: [", "broken")
    library(b"\xff\xfe\x00", "binary")
    (folder / "topics.yaml").write_text("mine: Mine")
    for words in ([folder], [folder / "mine"], ["mine", "--library", folder]):
        result = run("check", *words)
        lines = [line.split()[:2] for line in result.output.splitlines() if line[0] != " "]
        assert lines[:3] == [["FAIL", "mine/binary"], ["FAIL", "mine/broken"], ["ok", "mine/good"]]
        assert "broken.yaml" in result.output
        assert result.exit_code == 1
    file = folder / "mine" / "good.yaml"
    result = run("check", file, "mine/good", "bayes/positive-test", "--library", folder)
    assert result.exit_code == 0
    assert "2 templates: 2 passed" in result.output


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("bayse", "Did you mean 'bayes'?"),
        ("positive-test", "Did you mean 'bayes/positive-test'?"),
        ("bayes/positive", "Did you mean"),
        ("no.yaml", "does not exist"),
        (".", "holds no templates"),
    ],
)
def test_a_wrong_target_is_bad_usage(run, target, message):
    result = run("check", target)
    assert result.exit_code == 2
    assert message in result.output


def test_workers_give_the_same_reports_after_a_page_was_typeset(library):
    library(text(params=LARGE), "good")
    folder = library(text(question=ONLY_A), "hidden")
    assert generator.check_templates(folder) == generator.check_templates(folder, workers=2)


def test_a_topic_folder_with_a_folder_inside_is_checked_whole(library):
    topic = library(text()) / "mine"
    (topic / "old").mkdir()
    (topic / "old" / "draft.yaml").write_text(text())
    assert [report.id for report in generator.check_templates(topic)] == ["mine/it", "old/draft"]


def test_a_crash_fails_only_its_own_template(library, monkeypatch):
    right = runner.prove
    monkeypatch.setattr(runner, "prove", lambda t: {}["x"] if t.id == "mine/a" else right(t))
    library(text(), "a")
    first, second = generator.check_templates(library(text(), "b"))
    assert "KeyError" in fault(first, "sweep").message
    assert second.passed


def test_json(library, run):
    library(text(), "good")
    result = run("check", library(text(question=ONLY_A), "hidden"), "--json")
    found = json.loads(result.output)
    good, hidden = found["templates"]
    assert (result.exit_code, found["passed"]) == (1, False)
    assert (good["id"], good["passed"], good["variants"]) == ("mine/good", True, 28)
    assert hidden["findings"][0]["place"]["line"] == 4


def test_a_new_template_passes_without_warnings(run):
    run("new", "mine/first", "--library", "lib")
    result = run("check", "lib")
    assert result.exit_code == 0
    assert "Warning" not in result.output


def test_the_command_line_starts_without_heavy_imports():
    code = "import sys, generator.cli; print({'sympy', 'numpy', 'typst'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


COUNTED = {
    "n": "between(50, 400, 50)",
    "a": "between(0.2, 0.8, 0.02)",
    "b": "between(0.3, 0.6, 0.001)",
    "k": "n * a",
}


def test_working_from_a_number_that_is_not_printed_is_pointed_out(check):
    question = r"In a sample, \var{k} of \var{n} have A. B has chance \var{b}."
    report = check(params=COUNTED | {"k": "n * (1 - a)"}, question=question)
    assert "The working uses `a`, which the question does not print" in warnings(report)


def test_a_missing_given_is_found_where_two_params_must_change_together(check):
    report = check(params=COUNTED, question=r"In a sample, \var{k} have A. B has chance \var{b}.")
    assert "`n` and `a`" in fault(report, "answerability").message


def test_an_infinite_param_is_checked_like_any_other(check):
    assert "`top` is never used" in warnings(check(params=BASE["params"] | {"top": "inf"}))


def test_the_search_for_a_seed_stops_when_its_allowance_is_spent(library, monkeypatch):
    params = {"r": "one_of([sqrt(k + 0.5) for k in range(5000)])", "p": "between(0.1, 0.9, 0.1)"}
    costly = marking_samples.template(
        marking_samples.part(),
        params=params | {"h": "sum([sum([i * j for j in range(1000)]) for i in range(100)])"},
        steps={"chance": "p if r > 1 else p / 2"},
        question=r"\var{p} \var{h}",
    )
    source = Catalog([library(costly)]).find("mine/it").source
    draws, draw = [], reproduce.draw_question
    monkeypatch.setattr(reproduce, "draw_question", lambda *a: draws.append(a) or draw(*a))
    never_met = generator.TemplateError("", Place("elsewhere"))
    assert reproduce._seed_for(compile_template(source), {}, never_met) == ()
    assert 0 < len(draws) < 30
