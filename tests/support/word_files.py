"""Reads Word files back."""

import io
import posixpath
from xml.etree import ElementTree
from zipfile import ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


class Document:
    """A .docx read back. Every part is well formed, and every link and style leads somewhere."""

    def __init__(self, data):
        archive = ZipFile(io.BytesIO(data))
        self.parts = {name: archive.read(name) for name in archive.namelist()}
        roots = {
            name: ElementTree.fromstring(content)
            for name, content in self.parts.items()
            if not name.endswith(".png")
        }
        self.root = roots["word/document.xml"]
        links = {
            link.get("Id"): self.parts[posixpath.join("word", link.get("Target"))]
            for link in roots["word/_rels/document.xml.rels"]
        }
        self.pictures = [links[n.get(f"{R}embed")] for n in self.root.iter() if n.get(f"{R}embed")]
        self.footers = [links[n.get(f"{R}id")].decode() for n in self.all("footerReference")]
        styles = {style.get(f"{W}styleId") for style in roots["word/styles.xml"]}
        used = {n.get(f"{W}val") for tag in ("p", "r", "tbl") for n in self.all(f"{tag}Style")}
        assert used <= styles
        self.lines = ["".join(paragraph.itertext()) for paragraph in self.all("p")]
        self.text = " ".join(" ".join(self.lines).split())

    def all(self, tag):
        return list(self.root.iter(W + tag))
