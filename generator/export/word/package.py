"""Runs of pages as a .docx file: its sections, footers, styles and pictures."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.base.errors import shorten
from generator.base.records import Paper
from generator.export.archive import zipped
from generator.export.document import Document, Footer
from generator.export.html_writer import escape
from generator.export.word.body import TAB, Paragraph, run

_PAPERS = {"a4": (11906, 16838), "letter": (12240, 15840)}
_MARGIN = 1134
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_PACKAGE = f"{_SCHEMAS}/package/2006"
_OFFICE = f"{_SCHEMAS}/officeDocument/2006"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:m="{_OFFICE}/math" '
    f'xmlns:r="{_OFFICE}/relationships"'
)
_TYPE = "application/vnd.openxmlformats-"
_FORMULA = re.compile("\0(\\d+)\0")
_PICTURE = re.compile(r'<a:blip r:embed="(\w+)"')
_SETTINGS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
    '<m:mathPr><m:mathFont m:val="Cambria Math"/></m:mathPr>'
)


def text_width(paper: Paper) -> int:
    return _PAPERS[paper][0] - 2 * _MARGIN


def package(
    document: Document,
    sections: Sequence[tuple[str, Footer]],
    paper: Paper,
    equations: Sequence[str],
    pictures: Mapping[str, bytes],
) -> bytes:
    """Each section is its XML and its footer. `equations` fill the places kept for formulas."""
    pieces, footers = [], {}
    for number, (xml, footer) in enumerate(sections, 1):
        pieces += [xml, _section_end(number, len(sections), paper, document.own_leaves)]
        footers[f"footer{number}"] = _part("ftr", _footer(footer))
    body = _FORMULA.sub(lambda place: equations[int(place[1])], "".join(pieces))
    styles = (Path(__file__).parent / "styles.xml").read_text("utf-8")
    parts = {
        "styles": styles.replace("TEXT_WIDTH", str(text_width(paper))),
        "settings": _part("settings", _SETTINGS),
        **footers,
    }
    kinds = {name: name.rstrip("0123456789") for name in parts}
    used = dict.fromkeys(_PICTURE.findall(body))
    links = [(name, f"{_OFFICE}/relationships/{kinds[name]}", f"{name}.xml") for name in parts]
    links += [(name, f"{_OFFICE}/relationships/image", f"media/{name}.png") for name in used]
    roots = [
        ("document", f"{_OFFICE}/relationships/officeDocument", "word/document.xml"),
        ("core", f"{_PACKAGE}/relationships/metadata/core-properties", "docProps/core.xml"),
    ]
    return zipped(
        {
            "[Content_Types].xml": _content_types({"document": "document.main", **kinds}),
            "_rels/.rels": _relationships(roots),
            "docProps/core.xml": _properties(document.title),
            "word/document.xml": _part("document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": _relationships(links),
            **{f"word/{name}.xml": xml for name, xml in parts.items()},
            **{f"word/media/{name}.png": pictures[name] for name in used},
        }
    )


def _part(root: str, xml: str) -> str:
    return f"{_XML}<w:{root} {_NAMESPACES}>{xml}</w:{root}>"


def _section_end(number: int, count: int, paper: Paper, own_leaves: bool) -> str:
    width, height = _PAPERS[paper]
    margins = " ".join(f'w:{side}="{_MARGIN}"' for side in ("top", "right", "bottom", "left"))
    properties = (
        f'<w:sectPr><w:footerReference w:type="default" r:id="footer{number}"/>'
        f'<w:type w:val="{"oddPage" if own_leaves else "nextPage"}"/>'
        f'<w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar {margins} w:header="567" w:footer="567" w:gutter="0"/>'
        '<w:pgNumType w:start="1"/></w:sectPr>'
    )
    if number == count:
        return properties
    return f'<w:p><w:pPr><w:pStyle w:val="Space"/>{properties}</w:pPr></w:p>'


def _footer(footer: Footer) -> str:
    before, after = footer.page.split("{page}")
    page = f'<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>{run(after)}'
    name = run(shorten(footer.name), formats=["strong"])
    return Paragraph(name + TAB + run(f"{footer.codes} · {before}") + page, "Footer").xml()


def _relationships(links: Sequence[tuple[str, str, str]]) -> str:
    entries = "".join(
        f'<Relationship Id="{name}" Type="{kind}" Target="{path}"/>' for name, kind, path in links
    )
    return f'{_XML}<Relationships xmlns="{_PACKAGE}/relationships">{entries}</Relationships>'


def _content_types(kinds: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="{_TYPE}officedocument.wordprocessingml.{kind}+xml"/>'
        for name, kind in kinds.items()
    )
    return (
        f'{_XML}<Types xmlns="{_PACKAGE}/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="png" ContentType="image/png"/>'
        '<Override PartName="/docProps/core.xml" '
        f'ContentType="{_TYPE}package.core-properties+xml"/>'
        f"{overrides}</Types>"
    )


def _properties(title: str) -> str:
    return (
        f'{_XML}<cp:coreProperties xmlns:cp="{_PACKAGE}/metadata/core-properties" '
        f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escape(title)}</dc:title>'
        "</cp:coreProperties>"
    )
