"""Holds a public function's arguments to its annotations, so that a slip is an InputError."""

import operator
import os
import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from inspect import signature
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

from generator.base.errors import InputError, shorten, suggest

F = TypeVar("F", bound=Callable[..., Any])
Positive = Annotated[int, "from 1"]

_WORDS: dict[object, str] = {
    str: "text",
    int: "a whole number",
    Annotated: "a whole number from 1",
    bool: "True or False",
    Path: "a path",
    Iterable: "a list of them",
    Mapping: "a dict of values by name",
    Callable: "a function of (done, total)",
}


def checked(function: F) -> F:
    """None stands for an argument left out, and ~ in a path for the home folder."""

    @wraps(function)
    def call(*args: object, **kwargs: object) -> object:
        where, declared = f"{function.__name__}()", signature(function)
        if unknown := [name for name in kwargs if name not in declared.parameters]:
            fix = suggest(unknown[0], declared.parameters)
            raise InputError(f"{where} has no argument `{unknown[0]}`.", fix=fix)
        try:
            given = declared.bind(*args, **kwargs).arguments
        except TypeError as error:
            fix = f"help(generator.{function.__name__}) shows how to call it."
            raise InputError(f"{where}: {error}.", fix=fix) from None
        fitted = {}
        for name, value in given.items():
            own = declared.parameters[name]
            try:
                if value is not None or own.default is own.empty:
                    fitted[name] = _fitted(value, own.annotation)
            except TypeError:
                message = f"{where}: `{name}` cannot be {reprlib.repr(value)}."
                raise InputError(message, fix=f"Pass {_in_words(own.annotation)}.") from None
        try:
            return function(**fitted)
        except OSError as error:  # Even asking whether a path exists fails, if it is out of reach.
            if not isinstance(error.filename, str):
                raise
            path = shorten(error.filename, 200)
            raise InputError(f"Cannot use the path {path}: {error.strerror}.") from error

    return cast(F, call)


def with_home(path: str | os.PathLike[str]) -> str:
    return os.path.expanduser(path)  # noqa: PTH111 (Path's own raises on a name like ~draft.yaml)


def _fitted(value: Any, kind: Any) -> object:
    """The value as this type, where that is plainly what it means. Otherwise a TypeError."""
    origin, members = get_origin(kind) or kind, get_args(kind)
    if Path in members and isinstance(value, str | os.PathLike):
        if "\0" not in (text := with_home(value)):
            return text if isinstance(value, str) else Path(text)
    elif origin in (Union, UnionType):
        for member in members:
            with suppress(TypeError):
                return _fitted(value, member)
    elif origin in (int, Annotated):
        number = operator.index(value)
        if not isinstance(value, bool) and (origin is int or number > 0):
            return number
    elif origin in (bool, Literal):
        if isinstance(value, Hashable) and value in (members or (True, False)):
            return value if members else bool(value)
    elif origin is Iterable:
        if not isinstance(value, Mapping):  # Its values would be lost without a word.
            # A set's order changes from run to run.
            items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
            return [_fitted(item, members[0]) for item in items]
    elif origin is Mapping:
        if isinstance(value, Mapping):
            return {_fitted(key, members[0]): item for key, item in value.items()}
    elif origin is Callable:
        with suppress(ValueError):  # Some built-in functions do not say what they take.
            signature(value).bind(*members[0])
        return value
    elif isinstance(value, origin):
        return value
    raise TypeError


def _in_words(kind: Any) -> str:
    origin, members = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(_in_words(member) for member in members if member is not NoneType)
    if origin is Literal:
        return " or ".join(map(repr, members))
    return _WORDS.get(origin) or f"a {origin.__name__}"
