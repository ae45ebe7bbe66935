"""Runs every check on each template."""

from collections.abc import Sequence
from dataclasses import replace

from generator.base import limits
from generator.base.errors import OddsmithError, TemplateError
from generator.base.report import Finding, Report
from generator.base.workers import map_in_processes
from generator.build.catalog import Entry
from generator.build.compiling import compile_template
from generator.build.template import Template
from generator.build.template_file import TemplateFile
from generator.check.answerability import check_answerable
from generator.check.constants import check_constants
from generator.check.counting import count_variants
from generator.check.printing import check_page, check_texts
from generator.check.proof import prove
from generator.check.quality import check_quality, spread_of_answers
from generator.check.reproduce import failure, show_command
from generator.check.simulation import simulate
from generator.check.sweep import Failed, Sweep


def check_entries(entries: Sequence[Entry], workers: int = 1) -> list[Report]:
    jobs = [_read(entry) for entry in entries]
    if workers > 1 and len(jobs) > 1:
        return map_in_processes(_check, jobs, workers)
    return [_check(job) for job in jobs]


def _read(entry: Entry) -> TemplateFile | Report:
    try:
        return entry.source
    except TemplateError as error:
        return Report(entry.id, str(entry.path), (failure("load", error),))


def _check(source: TemplateFile | Report) -> Report:
    if isinstance(source, Report):
        return source
    limits.renew_budget()
    try:
        template = compile_template(source)
    except TemplateError as error:
        return Report(source.id, source.file, (failure("load", error),))
    return check_template(template)


def check_template(template: Template) -> Report:
    """A failed sweep ends the check: the rest would judge questions that cannot be released."""
    sweep = Sweep(template)
    try:
        sweep.run()
        findings = check_answerable(sweep) + check_constants(sweep)
        variants, basis = count_variants(sweep)
        spreads = spread_of_answers(sweep)
        findings += check_quality(sweep, variants, spreads)
        simulation = simulate(sweep.trials)
    except Failed as failed:
        return Report(template.id, template.file, (failed.finding,), len(sweep.trials))
    except OddsmithError as error:
        return Report(template.id, template.file, (failure("sweep", error),), len(sweep.trials))
    slips = check_texts(sweep)
    findings += slips if any(slip.fails for slip in slips) else slips + check_page(sweep)
    report = Report(
        template.id,
        template.file,
        (*findings, *simulation.findings),
        simulated=simulation.confirmed,
        simulation_note=simulation.note,
        swept=len(sweep.trials),
        exhaustive=sweep.exhaustive,
        variants=variants,
        variants_basis=basis,
        redrawn=round(sweep.redrawn, 3),
        answers=tuple(spreads),
    )
    report = _with_proof(report, template)
    return replace(report, findings=tuple(sorted(report.findings, key=lambda f: not f.fails)))


def _with_proof(report: Report, template: Template) -> Report:
    limits.renew_budget()
    proof = prove(template)
    findings = report.findings
    if proof.status == "refuted":
        commands = (show_command(template, dict(proof.settings or {})),)
        findings += (Finding("proof", True, proof.reason, commands=commands),)
    return replace(report, findings=findings, proof=proof.status, proof_reason=proof.reason)
