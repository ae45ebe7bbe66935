"""Reads YAML as text with line numbers, refusing whatever would change an author's meaning."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from itertools import count, takewhile
from typing import Any, NoReturn

import yaml

from generator.base.errors import OddsmithError, Place, shorten, suggest
from generator.language import limits

_ENTRY = re.compile(r"(?P<lead> *(?:- +)*)(?:(?P<key>\w[\w, ]*?) *:(?: +|$))?(?P<value>.*)")
_BLOCK_FIX = (
    "Check the indentation. Put text that holds ': ' or starts with a symbol under `key: |`."
)
_COMMA_FIX = "In { }, quote any value that holds a comma."
_LINE_START = re.compile(r"^[-\s]*(\w[\w, ]*:\s*)?")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_IsExpression = Callable[[list[str]], bool]


@dataclass(frozen=True, eq=False)
class Node:
    """Text, a list or a mapping, and where it stands. Its methods raise errors that say where."""

    value: str | list["Node"] | dict[str, "Node"]
    place: Place
    error: type[OddsmithError]
    key_place: Place | None = None
    is_quoted: bool = False
    has_comment: bool = False
    size: int = 1

    def fail(self, message: str, fix: str = "") -> NoReturn:
        raise self.error(message, self.place, fix)

    def text(self) -> str:
        if not isinstance(self.value, str):
            self.fail("One value is needed here, not a list or mapping.", _BLOCK_FIX)
        if not self.value.strip():
            fix = _COMMA_FIX if "," in self.place.text else "Write one, or remove the line."
            self.fail("A value is missing here.", fix)
        return self.value.rstrip()

    def prose(self) -> str:
        if self.has_comment:
            fix = "Put the text in single quotes or under `key: |`, or the comment on its own line."
            self.fail("YAML would drop everything from ' #' on in this text.", fix)
        return self.text()

    def whole(self, low: int, high: int) -> int:
        text = self.text()
        if not re.fullmatch(r"[0-9]{1,9}", text) or not low <= int(text) <= high:
            self.fail(f"This must be a whole number from {low} to {high:,}.")
        return int(text)

    def one_of(self, allowed: Collection[str]) -> str:
        if (word := self.text().lower()) not in allowed:
            self.fail(f"'{shorten(word)}' is not allowed here.", suggest(word, allowed))
        return word

    def flag(self) -> bool:
        return self.one_of(("true", "false", "yes", "no")) in ("true", "yes")

    def items(self) -> list["Node"]:
        """A list's items. Anything else is a list of one, or of none if it is empty."""
        return self.value if isinstance(self.value, list) else [self] if self.value else []

    def as_list(self) -> "Node":
        """Text kept as written, read as a YAML list after all."""
        try:
            return parse(self.text(), self.place.file, self.error)
        except OddsmithError as error:
            error.place = self.place
            raise

    def mapping(
        self, allowed: Collection[str] | None = None, required: Collection[str] = ()
    ) -> dict[str, "Node"]:
        entries = self.value or {}
        if not isinstance(entries, dict):
            self.fail("`key: value` lines are needed here.", "Put a space after each colon.")
        if allowed is None:
            return entries
        folded = {key.lower().replace("-", "_"): node for key, node in entries.items()}
        for key, node in folded.items():
            if key not in allowed:
                fix = suggest(key, allowed)
                if node.value == "" and "Did you" not in fix:
                    fix = _COMMA_FIX
                raise self.error(f"Unknown key `{shorten(key)}`.", node.key_place, fix)
        if len(folded) < len(entries):
            self.fail("A key is given twice, in different letter case.")
        for key in required:
            if key not in folded:
                self.fail(f"`{key}` is missing.")
        return folded


def read(path: Traversable, error: type[OddsmithError]) -> Node:
    return parse(read_text(path, error), str(path), error)


def read_text(path: Traversable, error: type[OddsmithError]) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            message = f"The file is past the limit of {limits.FILE_BYTES // 1000} KB."
            raise error(message, Place(str(path)))
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as problem:
        place = Place(str(path), problem.object.count(b"\n", 0, problem.start) + 1)
        raise error("The file is not UTF-8 text.", place, "Save it again as UTF-8.") from None
    except OSError as problem:
        raise error(f"The file cannot be read: {problem.strerror}.", Place(str(path))) from None


def parse(
    text: str,
    file: str,
    error: type[OddsmithError],
    is_expression: _IsExpression = lambda keys: False,
) -> Node:
    """`is_expression` gets the keys that lead to a value; there, `[` starts no YAML list."""
    reader = _Reader(unicodedata.normalize("NFC", text), file, error, is_expression)
    try:
        return reader.document()
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark
        if problem.context_mark and "scanning" in (problem.context or ""):
            mark = problem.context_mark
        place = reader.place(mark.line if mark else 0)
        fix = _BLOCK_FIX
        if "\t" in reader.lines[place.line - 1]:
            fix = "Indent with spaces, not tabs."
        elif re.match(r"\w+ *=", place.text):
            fix = "Write `name: value`, with a colon."
        elif place.text.startswith("```"):
            fix = "Remove the ``` lines."
        elif "escape" in (problem.problem or "") or "hexdecimal" in (problem.problem or ""):
            fix = "Put text with a backslash in single quotes, or under `key: |`."
        raise error(f"This is not valid YAML: {problem.problem}.", place, fix) from None
    except yaml.YAMLError:
        fix = "Save it as UTF-8."
        raise error("The file holds a control character.", Place(file), fix) from None


def _with_plain_spaces(line: str) -> str:
    """Text pasted from a web page has no-break spaces where YAML needs plain ones."""
    return _LINE_START.sub(lambda start: start[0].replace("\u00a0", " "), line, count=1)


def _marked(lines: list[str], mark: str, is_expression: _IsExpression) -> Iterator[str]:
    """YAML would refuse an unquoted `[x[0] for x in xs]`, or cut it at its commas. With a mark
    before it, it is plain text."""
    keys: list[tuple[int, str]] = []
    value_indent: int | None = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        continues_a_value = value_indent is not None and indent > value_indent
        if continues_a_value or line.lstrip()[:1] in ("", "#") or not (entry := _ENTRY.match(line)):
            yield line
            continue
        column, value = len(entry["lead"]), entry["value"]
        keys = [(at, key) for at, key in keys if at < column]
        if entry["key"]:
            keys.append((column, entry["key"].lower()))
        has_value = value[:1] not in ("", "#")
        value_indent = (column if entry["key"] else indent) if has_value else None
        if value.startswith("[") and is_expression([key for _, key in keys]):
            line = line[: entry.start("value")] + mark + value
        yield line


class _Reader:
    """Builds nodes from the parser's events, which keep the lines and quotes that loading drops."""

    def __init__(
        self, text: str, file: str, error: type[OddsmithError], is_expression: _IsExpression
    ) -> None:
        self.file, self.error = file, error
        self.lines = [_with_plain_spaces(line.rstrip()) for line in re.split(r"\r\n|\r|\n", text)]
        self.mark = next(mark for mark in map(chr, count(0x100000)) if mark not in text)
        """A private-use character that the author has not used."""
        self.marked = list(_marked(self.lines, self.mark, is_expression))
        self.events: Iterator[Any] = yaml.parse("\n".join(self.marked), Loader=_LOADER)
        self.anchors: dict[str, Node] = {}
        self.unused_anchors: dict[str, Node] = {}

    def place(self, line: int) -> Place:
        line = min(line, len(self.lines) - 1)
        return Place(self.file, line + 1, self.lines[line].strip())

    def document(self) -> Node:
        documents = [
            self.node(next(self.events), 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [node for node in documents if node.value]
        if not documents:
            raise self.error("The file is empty.", Place(self.file))
        if len(documents) > 1:
            documents[1].fail("The file holds a second document.", "Remove the --- line.")
        for node in self.unused_anchors.values():
            node.fail("YAML would drop the word that starts with &.", _BLOCK_FIX)
        return documents[0]

    def node(self, event: Any, depth: int, key_place: Place | None = None) -> Node:
        place = self.place(event.start_mark.line)
        if depth > limits.YAML_DEPTH:
            raise self.error(f"The file is nested more than {limits.YAML_DEPTH} deep.", place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error("YAML reads a leading * as a reference.", place, _BLOCK_FIX)
            self.unused_anchors.pop(event.anchor, None)
            return self.anchors[event.anchor]
        if event.tag:
            raise self.error("YAML tags, which start with !, are not allowed.", place, _BLOCK_FIX)
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, key_place)
        else:
            inside = takewhile(lambda x: not isinstance(x, yaml.CollectionEndEvent), self.events)
            nodes = (self.node(start, depth + 1) for start in inside)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = list(nodes) if is_list else self.entries(nodes, depth)
            children = value if isinstance(value, list) else value.values()
            node = Node(value, place, self.error, key_place, size=1 + sum(c.size for c in children))
        if node.size > limits.YAML_NODES:
            node.fail(f"The file expands past the limit of {limits.YAML_NODES:,} values.")
        if event.anchor:
            self.anchors[event.anchor] = self.unused_anchors[event.anchor] = node
        return node

    def scalar(self, event: Any, key_place: Place | None) -> Node:
        start, end, text = event.start_mark, event.end_mark, event.value.replace(self.mark, "")
        place = self.place(start.line + (event.style in ("|", ">")))
        if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029]", text) or (
            event.style == '"' and re.search(r"(?<!\\)\\[a-zA-Z]{2}", self.source(start, end))
        ):
            fix = "Put it in single quotes, or under `key: |`."
            raise self.error("In double quotes, YAML reads a backslash as a code.", place, fix)
        rest = "" if event.style else "".join(self.marked[end.line : end.line + 1])[end.column :]
        return Node(
            text,
            place if text else key_place or place,
            self.error,
            key_place,
            is_quoted=bool(event.style),
            has_comment=rest.lstrip().startswith("#"),
            size=1 + len(text) // 100,
        )

    def source(self, start: Any, end: Any) -> str:
        return "\n".join(self.marked[start.line : end.line + 1])[start.column :]

    def entries(self, keys: Iterator[Node], depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        for key in keys:
            if key.text() in entries:
                key.fail(f"`{shorten(key.text())}` is given twice.", "Remove or rename one.")
            entries[key.text()] = self.node(next(self.events), depth + 1, key.place)
        return entries
