"""Fits a table's columns to the page, alike in the PDF and in Word."""

from collections.abc import Iterator, Sequence


def fit_columns(
    least: Sequence[float], natural: Sequence[float], room: float
) -> Iterator[dict[int, float]]:
    """The width of each column, by its index, in as many tables as keep every word whole.

    Cells wrap first. Then columns move on to another table, which repeats the first column.
    """
    least = [min(narrow, wide, room / 2) for narrow, wide in zip(least, natural, strict=True)]
    for rest in share_out(least[1:], room - least[0]):
        chosen = [0, *(i + 1 for i in rest)]
        spare = room - sum(least[i] for i in chosen)
        share = min(1, spare / (sum(natural[i] - least[i] for i in chosen) or 1))
        yield {i: least[i] + share * (natural[i] - least[i]) for i in chosen}


def share_out(widths: Sequence[float], room: float) -> list[range]:
    """Group neighbouring columns so that each group fits the room."""
    starts, used = [0], 0.0
    for index, width in enumerate(widths):
        if used + width > room + 1e-9 and index > starts[-1]:
            starts.append(index)
            used = 0.0
        used += width
    return list(map(range, starts, [*starts[1:], len(widths)]))
