"""`gen list` and `gen show`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import fill

import click

from generator import InputError, Part, Question, ReadBack, api
from generator.base.messages import counted
from generator.cli.options import LIBRARY


@click.command("list", params=[LIBRARY])
@click.option("--topic", "topics", metavar="TOPIC", multiple=True, help="Only this topic. Repeats.")
def list_command(topics: tuple[str, ...], libraries: tuple[str, ...]) -> None:
    """List the topics and their templates."""
    listings = api.list_templates(topics or "all", libraries=libraries)
    width = max(len(listing.id) for listing in listings)
    for topic, group in groupby(listings, key=lambda listing: listing.topic):
        members = list(group)
        heading = f"{members[0].topic_title} (--topic {topic}): {counted(len(members), 'template')}"
        click.secho(heading, bold=True)
        for listing in members:
            about = "cannot be read" if listing.error else f"level {listing.level}  {listing.title}"
            click.echo(f"  {listing.id:{width}}  {about}")
    for listing in listings:
        if listing.error:
            click.echo(f"\n{listing.error}", err=True)


@click.command(
    "show",
    params=[LIBRARY],
    epilog="\b\nExample:\n  gen show bayes/positive-test --set prevalence=0.01 --set story=2",
)
@click.argument("template", metavar="ID")
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Your own value for a param, or the number of a story or case. Repeats.",
)
@click.option("--seed", metavar="S", help="Draws the other params the same way again.")
@click.option(
    "--read-back",
    is_flag=True,
    help="Also say what the model and each ask mean, to compare with the wording.",
)
def show_command(
    template: str,
    settings: tuple[str, ...],
    seed: str | None,
    read_back: bool,
    libraries: tuple[str, ...],
) -> None:
    """Show one verified question with its worked solution."""
    values = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"--set {setting} has no value.", fix="Write --set name=value.")
        values[name.strip()] = value
    if read_back:
        reading = api.read_back(template, values, seed=seed, libraries=libraries)
        blocks = _worked(reading.question, reading)
    else:
        blocks = _worked(api.show(template, values, seed=seed, libraries=libraries))
    click.echo("\n\n".join(blocks))


def _aside(heading: str, sentences: Iterable[str]) -> str:
    lines = (
        fill(
            text, 96, initial_indent="  |   ", subsequent_indent="  |     ", break_on_hyphens=False
        )
        for text in sentences
    )
    return click.style("\n".join([f"  | {heading}", *lines]), fg="cyan")


def _worked(question: Question, reading: ReadBack | None = None) -> Iterator[str]:
    from generator.export.answer_labels import with_unit
    from generator.export.labels import labelled
    from generator.text.plain import plain_text

    def text(markdown: str, lead: str = "") -> str:
        return plain_text(markdown, question.figures, lead)

    yield click.style(f"{question.title} ({question.template}, level {question.level})", bold=True)
    yield text(question.question)
    if reading:
        yield _aside("The model says:", reading.model + reading.labels)
    for at, (label, part) in enumerate(labelled(question, "({}) ")):
        options = (text(option.text, "  [ ] ") for option in part.options)
        yield "\n".join([text(f"{part.prompt} {part.instruction}", label), *options])
        if reading:
            yield _aside("The key answers:", [reading.asks[at]])
    for label, part in labelled(question, " ({})"):
        mistakes = (text(f"Not {with_unit(part, m.shown)}: {m.why}", "  ") for m in part.mistakes)
        answer = text(f"Answer{label}: {with_unit(part, part.shown)}{_details(part)}")
        yield "\n".join([click.style(answer, bold=True), *mistakes])
    yield click.style("Solution", bold=True) + "\n" + text(question.solution)
    if reading and reading.working:
        yield _aside("The steps say:", reading.working)
    methods = dict.fromkeys(method for part in question.parts for method in part.solver.split(", "))
    params = ", ".join(f"{name}={value}" for name, value in question.params.items())
    yield f"Verified by the solver ({', '.join(methods)}).\nParams: " + params.replace("'", "")


def _details(part: Part) -> str:
    from generator.export.answer_labels import with_unit

    if not part.accept or part.accept[0] == part.accept[1]:
        return ""
    low, high = (with_unit(part, end) for end in part.accept)
    if not part.exact or len(part.exact) >= 16 or part.unit or part.exact == part.shown:
        return f" (accept {low} to {high})"
    return f" (exactly {part.exact}; accept {low} to {high})"
