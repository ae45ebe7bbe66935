import pytest

from generator.export.word.maths import lines

SUM = " + ".join(["1000"] * 12)


def test_a_fraction_takes_the_room_of_its_wider_half():
    half = " + ".join(["1000"] * 6)
    stacked = rf"x + y = \frac{{{half}}}{{{half}}} = 1"
    assert lines(stacked, 30) == [stacked]
    assert len(lines(f"x + y = {half} + {half} = 1", 30)) == 2


@pytest.mark.parametrize(
    "odd", [r"\hspace{900cm}", r"\hspace{-9em}", r"\begin{matrix}\end{matrix}"]
)
def test_odd_spaces_and_tables_are_measured(odd):
    assert len(lines(f"{SUM} + {odd} 1", 20)) > 1


def test_what_cannot_be_measured_is_left_to_pandoc():
    assert lines(rf"{SUM} \unheard", 20) == [rf"{SUM} \unheard"]
