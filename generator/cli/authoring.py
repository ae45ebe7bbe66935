"""`gen new`."""

import click

from generator import api
from generator.base.messages import shell_command


@click.command("new", epilog="\b\nExample:\n  gen new bayes/two-urns --library my-templates")
@click.argument("template", metavar="TOPIC/NAME")
@click.option("--library", metavar="DIR", required=True, help="The folder of your own templates.")
@click.option("--from", "copy_of", metavar="ID", help="Copy this template, to adapt it.")
def new_command(template: str, library: str, copy_of: str | None) -> None:
    """Start a template of your own, which works as it is."""
    path = api.new_template(template, library, copy_of=copy_of)
    click.echo(f"Wrote {path}. Edit it, then try it:")
    for command in ("show", "check"):
        click.echo("  " + shell_command(["gen", command, template, "--library", library]))
