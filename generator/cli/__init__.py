"""The `gen` command: options in, messages out. The work itself is done by `generator.api`.

Without a subcommand, `gen` makes a set and writes it (`make`). `browse` has `list` and `show`,
`check` has `check`, and `authoring` has `new`. Commands only raise: this module turns an error into
a message and an exit status.
"""

import gc
import io
import sys
from typing import Any

import click

from generator import OddsmithError, __version__
from generator.base.errors import traceback_if_wanted
from generator.cli import authoring, browse, check, make

_EXAMPLES = """\b
Examples:
  gen --topic bayes --n 50
  gen --topic all --versions 31 --format anki
  gen --topic mle --n 6 --roster class.csv --paper letter
  gen --recipe decks/quiz.yaml --versions 4 --multiple-choice
  gen list --topic bayes
  gen show bayes/positive-test --set prevalence=0.01

\b
Exit status: 0 done; 1 a template or its verification failed; 2 bad usage or input.
"""
_INTERRUPTED = 130
_UNFORESEEN = "No file is left half written. Unless memory or disk ran out, this is our fault."


class _Gen(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OddsmithError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. No file is left half written.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(
    "gen",
    cls=_Gen,
    invoke_without_command=True,
    no_args_is_help=True,
    params=[*make.OPTIONS],
    commands=[browse.list_command, browse.show_command, check.check_command, authoring.new_command],
    epilog=_EXAMPLES,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="Oddsmith", message="%(prog)s %(version)s")
@click.pass_context
def gen(ctx: click.Context, /, **options: Any) -> None:
    """Make randomised probability questions, verify every answer, and write an Anki deck, a
    worksheet and its key."""
    if ctx.invoked_subcommand is None:
        make.run(options)
    elif given := make.arguments(options):
        raise click.UsageError(f"Put {given[0]} after `{ctx.invoked_subcommand}`, or leave it out.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A terminal that is not UTF-8 cannot show every symbol or name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # These two calls to gc save a tenth of a short run, which makes many records and few cycles.
    gc.set_threshold(100_000, 50, 50)
    try:
        gen(prog_name="gen")
    except Exception as fault:
        click.echo(f"Error: the run stopped on {fault!r}.\n{_UNFORESEEN}", err=True)
        click.echo(traceback_if_wanted(), err=True)
        sys.exit(1)
    finally:
        gc.freeze()  # Spares the collections that Python would run on its way out.
