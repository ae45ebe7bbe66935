"""Readers that import a file and mark answers by the rules of Moodle and of Canvas.

They follow each system's importer and marker, and share no code with the exporters.
"""

import base64
import html
import io
import re
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

from generator.export import ExportOptions
from generator.export.lms import canvas, moodle
from generator.text import tree


def seen(markup):
    """The text that a browser shows for some HTML, which must be well formed."""
    return " ".join("".join(ElementTree.fromstring(f"<p>{markup}</p>").itertext()).split())


def seen_phrase(markdown):
    nodes = tree.walk(tree.parse_inline(re.sub(r"^-(?=\d)", "−", markdown)))
    texts = (rf"\({n.latex}\)" if isinstance(n, tree.Math) else n for n in nodes)
    text = "".join(each for each in texts if isinstance(each, str))
    return " ".join(re.sub("[\x01\ufffe]", " ", text).split())


def image_sources(markup):
    return [image.get("src") for image in ElementTree.fromstring(f"<p>{markup}</p>").iter("img")]


@dataclass
class Answer:
    text: str
    right: bool
    feedback: str
    tolerance: float = 0


@dataclass
class Field:
    """Something to fill in or pick from, in Moodle."""

    kind: str
    answers: list
    weight: float = 1
    units: tuple = ()
    """Those that may be typed or left out, at no cost."""

    def is_complete(self, typed):
        return _number_and_unit(typed)[1] in ("", *self.units)

    def match(self, typed):
        """The first answer within tolerance, in floating point with Moodle's small allowance."""
        for answer in self.answers:
            value = float(answer.text)
            reach = answer.tolerance + 1e-14 * max(answer.tolerance, abs(value), 1e-14)
            if value - reach <= _number_and_unit(typed)[0] <= value + reach:
                return answer
        return Answer("", False, "")


def _number_and_unit(typed):
    number, unit = re.fullmatch(r"([-+]?[\d.]+(?:[eE][-+]?\d+)?)(.*)", str(typed)).groups()
    return float(number), unit.strip()


@dataclass
class MoodleQuestion:
    kind: str
    name: str
    text: str
    solution: str
    mark: float
    fields: list
    images: list


def moodle_bank(question_set):
    """Each category's path and its questions, for the categories that hold any."""
    (output,) = moodle.render(question_set, ExportOptions())
    bank, path = {}, None
    for node in ElementTree.fromstring(output.data):
        if node.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", node.findtext("category/text"))
            path = tuple(re.sub("<[^>]*>?", "", name).strip() for name in names)
            assert all(len(name) <= 255 for name in path)
        else:
            bank.setdefault(path, []).append(_moodle_question(node))
    return bank


def _moodle_question(node):
    kind, text = node.get("type"), node.findtext("questiontext/text")
    mark = float(node.findtext("defaultgrade"))
    answers = [
        Answer(
            answer.findtext("text"),
            {"100": True, "0": False}[answer.get("fraction")],
            answer.findtext("feedback/text"),
            float(answer.findtext("tolerance", 0)),
        )
        for answer in node.findall("answer")
    ]
    is_optional = (node.findtext("showunits"), node.findtext("unitgradingtype")) == ("0", "0")
    units = [
        u for u in node.findall("units/unit") if is_optional and u.findtext("multiplier") == "1"
    ]
    fields = [Field(kind, answers, units=tuple(unit.findtext("unit_name") for unit in units))]
    images = [image for holder in node.iter() for image in _moodle_images(holder)]
    if kind == "cloze":
        fields = [_cloze_field(*found.groups()) for found in _CLOZE_FIELD.finditer(text)]
        text = _CLOZE_FIELD.sub("{#0}", text)
        assert len(re.findall(r"\{#\d+\}", text)) == len(fields)
        mark = sum(each.weight for each in fields)
    solution = node.findtext("generalfeedback/text")
    return MoodleQuestion(kind, node.findtext("name/text"), text, solution, mark, fields, images)


def _moodle_images(holder):
    """A field's images, each of which must be among that field's own files."""
    files = {file.get("name"): base64.b64decode(file.text) for file in holder.findall("file")}
    names = re.findall(r'@@PLUGINFILE@@/?([^"]*)', holder.findtext("text") or "")
    if holder.get("format") != "html" or not names:
        assert not files
        return []
    assert set(names) == set(files)
    return [files[name] for name in names]


_CLOZE_FIELD = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)


def _cloze_field(weight, kind, body):
    def decoded(text):
        return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    answers = []
    for alternative in re.split(r"(?<!\\)~", body):
        grade, rest = re.fullmatch(r"(=|%-?\d+%)?(.+)", alternative, re.DOTALL).groups()
        text, feedback = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
        tolerance = 0
        if kind == "NUMERICAL":
            text, tolerance = re.fullmatch(r"(-?[\d.]+):([\d.]+)", text).groups()
        right = grade in ("=", "%100%")
        answers.append(Answer(decoded(text), right, decoded(feedback), float(tolerance)))
    kinds = {"NUMERICAL": "numerical", "MULTICHOICE_V": "multichoice"}
    return Field(kinds[kind], answers, int(weight or 1))


@dataclass
class CanvasItem:
    kind: str
    title: str
    text: str
    feedback: dict
    answers: list = field(default_factory=list)
    ranges: list = field(default_factory=list)

    def accepts(self, answer):
        """Type an answer on the scale that the question asks for. Canvas keeps four decimals."""
        factor = re.search(r"Multiply your answer by ([\d,]+) and type", self.text)
        typed = _four_places(answer * int(factor[1].replace(",", "")) if factor else answer)
        return any(low <= typed <= high for low, high in self.ranges)


@dataclass
class CanvasQuiz:
    settings: dict
    groups: list
    """Each group's points and items."""
    images: dict
    """PNGs, by the address that finds them."""


def _four_places(number):
    return Decimal(number).quantize(Decimal("0.0001"), ROUND_HALF_UP)


def canvas_quiz(question_set):
    (output,) = canvas.render(question_set, ExportOptions())
    archive = ZipFile(io.BytesIO(output.data))

    def read(path):
        root = ElementTree.fromstring(archive.read(path))
        for node in root.iter():
            node.tag = node.tag.partition("}")[2]
        return root

    listed = {}
    for resource in read("imsmanifest.xml").iter("resource"):
        listed.setdefault(resource.get("type"), []).append(resource.find("file").get("href"))
    paths = [path for paths in listed.values() for path in paths]
    assert sorted(archive.namelist()) == sorted(["imsmanifest.xml", *paths])
    assessment = read(*listed["imsqti_xmlv1p2"]).find("assessment")
    idents = [node.get("ident") for tag in ("item", "section") for node in assessment.iter(tag)]
    assert len(set(idents)) == len(idents)
    groups = []
    for group in assessment.findall("section/section"):
        assert group.findtext(".//selection_number") == "1"
        items = [_canvas_item(node) for node in group.findall("item")]
        groups.append((Decimal(group.findtext(".//points_per_item")), items))
    meta = read(f"{assessment.get('ident')}/assessment_meta.xml")
    images = {f"$IMS-CC-FILEBASE$/{p}": archive.read(p) for p in listed.get("webcontent", [])}
    return CanvasQuiz({node.tag: node.text or "" for node in meta}, groups, images)


def _canvas_item(node):
    facts = {each[0].text: each[1].text for each in node.iter("qtimetadatafield")}
    feedback = {
        each.get("ident"): each.findtext(".//mattext") for each in node.iter("itemfeedback")
    }
    assert {link.get("linkrefid") for link in node.iter("displayfeedback")} == set(feedback)
    text = node.findtext("presentation/material/mattext")
    item = CanvasItem(facts["question_type"], node.get("title"), text, feedback)
    conditions = node.findall("resprocessing/respcondition")
    for label in node.findall(".//render_choice/response_label"):
        own = [each for each in conditions if each.findtext(".//varequal") == label.get("ident")]
        links = [link.get("linkrefid") for each in own for link in each.iter("displayfeedback")]
        right = any(each.findtext("setvar") == "100" for each in own)
        why = "".join(feedback[link] for link in links)
        item.answers.append(Answer(label.findtext(".//mattext"), right, why))
    if item.kind == "numerical_question":
        # Every condition on a number earns full marks, whatever score it sets.
        for condition in conditions:
            exact, low, high = (condition.findtext(f".//var{t}") for t in ("equal", "gte", "lte"))
            if exact:
                margin = _four_places(Decimal(high or exact) - Decimal(exact))
                item.ranges.append((_four_places(exact) - margin, _four_places(exact) + margin))
            elif low:
                item.ranges.append((_four_places(low), _four_places(high)))
    return item
