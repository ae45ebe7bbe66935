"""Options that several commands share."""

import os

import click

LIBRARY = click.Option(
    ["--library", "libraries"],
    metavar="DIR",
    multiple=True,
    help="More templates, as DIR/<topic>/<name>.yaml. Repeats.",
)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, 8)
