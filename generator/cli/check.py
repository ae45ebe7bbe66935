"""`gen check`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import indent

import click

from generator import api
from generator.base.messages import counted
from generator.base.report import Answers, Report
from generator.cli.options import LIBRARY, cores

_EXAMPLES = """\b
Examples:
  gen check
  gen check bayes mle/gaussian
  gen check my-templates
  gen check my-templates/bayes/two-urns.yaml --json
"""
_BASES = {"exact": "", "estimate": "about ", "lower bound": "over "}
_MOST_IN_DETAIL = 3


@click.command("check", params=[LIBRARY], epilog=_EXAMPLES)
@click.argument("targets", metavar="[PATH or ID]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the full reports as JSON.")
def check_command(targets: tuple[str, ...], as_json: bool, libraries: tuple[str, ...]) -> None:
    """Sweep, prove, simulate and lint templates.

    Name files, folders, topics or ids. The default is all. Exits with 1 if any fails.
    """
    reports = api.check_templates(targets, libraries=libraries, workers=cores())
    click.echo(_json(reports) if as_json else "\n".join(_lines(reports)))
    if not all(report.passed for report in reports):
        raise click.exceptions.Exit(1)


def _json(reports: list[Report]) -> str:
    listed = []
    for report in reports:
        entry = asdict(report)
        for finding in entry["findings"]:
            finding["place"] = finding["place"] and finding["place"]._asdict()
        for spread in entry["answers"]:
            spread["shares"] = dict(spread["shares"])
        listed.append({"id": report.id, "passed": report.passed} | entry)
    passed = all(report.passed for report in reports)
    return json.dumps({"format": 1, "passed": passed, "templates": listed}, indent=2)


def _lines(reports: list[Report]) -> Iterator[str]:
    width = max(len(report.id) for report in reports)
    for report in reports:
        verdict = "ok  " if report.passed else click.style("FAIL", fg="red", bold=True)
        yield f"{verdict}  {report.id:{width}}  {_outcome(report)}"
        if len(reports) <= _MOST_IN_DETAIL:
            yield from (f"      {line}" for line in _details(report))
        for finding in report.findings:
            label = finding.check.capitalize() if finding.fails else "Warning"
            yield indent(f"{label}: {finding}", " " * 6)
    if len(reports) > 1:
        failed = sum(not report.passed for report in reports)
        proved = sum(report.passed and report.proof == "proved" for report in reports)
        warnings = sum(not finding.fails for report in reports for finding in report.findings)
        yield (
            f"{counted(len(reports), 'template')}: {len(reports) - failed} passed "
            f"({proved} proved), {failed} failed, {counted(warnings, 'warning')}."
        )


def _outcome(report: Report) -> str:
    if not report.passed or not report.variants_basis:
        checks = dict.fromkeys(finding.check for finding in report.findings if finding.fails)
        return f"failed: {', '.join(checks)}"
    variants = _BASES[report.variants_basis] + counted(report.variants, "variant")
    tried = "all" if report.exhaustive else report.swept
    simulated = "simulated" if report.simulated else "not simulated"
    return f"{report.proof:6}  {variants}, {tried} tried, {report.redrawn:.0%} redrawn, {simulated}"


def _details(report: Report) -> Iterator[str]:
    if report.answers:
        yield f"Answers: {'; '.join(map(_spread, report.answers))}"
    if report.proof == "swept":
        yield f"Not proved: {report.proof_reason}"
    if report.simulation_note:
        yield f"Not {'all ' * bool(report.simulated)}simulated: {report.simulation_note}"


def _spread(spread: Answers) -> str:
    shares = ", ".join(f"{'choice ' * k.isdigit()}{k} {share:.0%}" for k, share in spread.shares)
    return f"({spread.part}) {shares or f'{spread.low} to {spread.high}'}"
