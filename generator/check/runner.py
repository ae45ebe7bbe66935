"""Runs every check on each template."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.authoring.catalog import Entry
from generator.authoring.compiling import compile_template
from generator.authoring.template_file import TemplateFile
from generator.base.errors import OddsmithError, Place, TemplateError, shorten, traceback_if_wanted
from generator.base.report import Finding, Report
from generator.base.workers import map_in_processes
from generator.check.answerability import check_answerable
from generator.check.constants import check_constants
from generator.check.counting import count_variants
from generator.check.lint import check_wording
from generator.check.printing import Specimen, check_pages, check_texts, to_typeset
from generator.check.proof.prover import prove
from generator.check.quality import check_quality, spread_of_answers
from generator.check.reproduce import OUR_FAULT, failure
from generator.check.simulation.audit import simulate
from generator.check.sweep import Failed, Sweep
from generator.language import limits
from generator.sets.variant import show_command


class _Checked(NamedTuple):
    """A report, and the questions that remain to be typeset."""

    report: Report
    specimens: Sequence[Specimen] = ()


def check_entries(entries: Sequence[Entry], workers: int = 1) -> list[Report]:
    jobs = [_read(entry) for entry in entries]
    in_parallel = workers > 1 and len(jobs) > 1
    checked = map_in_processes(_check, jobs, workers) if in_parallel else [*map(_check, jobs)]
    # Typst runs here alone: in a worker forked after its threads have started, it would hang.
    any_fails = check_pages([specimen for _, specimens in checked for specimen in specimens])
    reports = []
    for report, specimens in checked:
        findings = [*report.findings, *(check_pages(specimens) if any_fails else ())]
        findings.sort(key=lambda finding: not finding.fails)
        reports.append(replace(report, findings=tuple(findings)))
    return reports


def _read(entry: Entry) -> TemplateFile | Report:
    try:
        return entry.source
    except TemplateError as error:
        return Report(entry.id, str(entry.path), (failure("load", error),))


@limits.budget()
def _check(source: TemplateFile | Report) -> _Checked:
    """A failed sweep ends the check: the rest would judge questions that cannot be released."""
    if isinstance(source, Report):
        return _Checked(source)
    try:
        sweep = Sweep(compile_template(source))
    except TemplateError as error:
        return _Checked(Report(source.id, source.file, (failure("load", error),)))
    try:
        sweep.run()
        return _examine(sweep)
    except Failed as failed:
        finding = failed.finding
    except OddsmithError as error:
        finding = failure("sweep", error)
    except Exception as fault:  # One template must not keep the others from being checked.
        message = f"The check stopped on {shorten(repr(fault), 200)}."
        fix = f"{OUR_FAULT}\n{traceback_if_wanted()}"
        finding = Finding("sweep", True, message, Place(source.file), fix)
    return _Checked(Report(source.id, source.file, (finding,), len(sweep.trials)))


def _examine(sweep: Sweep) -> _Checked:
    template = sweep.template
    findings = check_answerable(sweep) + check_constants(sweep)
    variants, basis = count_variants(sweep)
    spreads = spread_of_answers(sweep)
    findings += check_quality(sweep, variants, spreads)
    findings += check_wording(sweep)
    simulation, slips = simulate(sweep.trials), check_texts(sweep)
    proof = prove(template)
    if proof.status == "refuted":
        command = show_command(template, proof.settings or {})
        findings.append(Finding("proof", True, proof.reason, commands=(command,)))
    report = Report(
        template.id,
        template.file,
        (*findings, *simulation.findings, *slips),
        swept=len(sweep.trials),
        exhaustive=sweep.exhaustive,
        proof=proof.status,
        proof_reason=proof.reason,
        simulated=simulation.confirmed,
        simulation_note=simulation.note,
        variants=variants,
        variants_basis=basis,
        redrawn=round(sweep.redrawn, 3),
        answers=tuple(spreads),
    )
    return _Checked(report, () if any(slip.fails for slip in slips) else to_typeset(sweep))
