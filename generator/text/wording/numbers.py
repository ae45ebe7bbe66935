"""How a number is written for people. Files that programs read keep plain ASCII digits."""

from functools import lru_cache

from generator.base.numbers import Number
from generator.text.wording import phrases, say


def minus(in_math: bool = False) -> str:
    return "-" if in_math else "−"


@lru_cache(maxsize=8192)
def styled(digits: str, in_math: bool = False, grouped: bool = True) -> str:
    """Plain digits with a true minus sign, our decimal mark and, from five digits up, groups.

    >>> styled("-12500.5"), styled("12500", in_math=True), styled("1250")
    ('−12,500.5', '12{,}500', '1250')
    """
    whole, point, rest = digits.lstrip("-").partition(".")
    if grouped and len(whole) > 4:
        whole = f"{int(whole):,}".replace(",", _mark("number.thousands", in_math))
    point = point and _mark("number.decimal_mark", in_math)
    return minus(in_math) * (digits[0] == "-") + whole + point + rest


def _mark(key: str, in_math: bool) -> str:
    """In maths, a bare comma would be followed by a space."""
    return say(key).replace(",", "{,}") if in_math else say(key)


def fraction(value: Number, in_math: bool) -> str:
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return styled(str(top), in_math)
    size = rf"\frac{{{abs(top)}}}{{{bottom}}}" if in_math else f"{abs(top)}/{bottom}"
    return minus(in_math) * (top < 0) + size


def percent(number: str, in_math: bool = False) -> str:
    text = say("number.percent", number=number)
    return text.replace("%", r"\%") if in_math else text


def amount(value: float) -> str:
    """A count, a factor or points, in full: '1,000', '2.5'."""
    marks = {ord(","): say("number.thousands"), ord("."): say("number.decimal_mark")}
    return f"{value:,.10g}".translate(marks)


@lru_cache(maxsize=256)
def say_count(key: str, count: float, **values: object) -> str:
    """A phrase in the one of its two forms that suits the count.

    >>> say_count("sheet.points", 1), say_count("sheet.points", 2.5)
    ('1 point', '2.5 points')
    """
    return phrases()[key][count != 1].format(count=amount(count), **values)
