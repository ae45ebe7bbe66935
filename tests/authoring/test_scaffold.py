"""`gen new` points editors at a schema that travels with the library."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

import generator
from generator.authoring import scaffold
from tests.support.paths import ROOT

LINE = "# yaml-language-server: $schema=../_schemas/template.schema.json"
STARTER = (ROOT / "generator/authoring/starter.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("copy_of", [None, "networks/d-separation"])
def test_the_first_line_finds_the_schema_after_the_library_moves(tmp_path, copy_of):
    generator.new_template("mine/it", tmp_path / "here", copy_of=copy_of)
    path = (tmp_path / "here").rename(tmp_path / "there") / "mine/it.yaml"
    text = path.read_text(encoding="utf-8")
    reference = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)[1]
    schema = json.loads((path.parent / reference).read_text(encoding="utf-8"))
    assert Draft7Validator(schema).is_valid(yaml.safe_load(text))
    assert not Draft7Validator(schema).is_valid(yaml.safe_load(text + "stpes: {}"))


def test_each_schema_is_copied_whole_and_is_no_topic(run, tmp_path):
    run("new", "mine/it", "--library", "lib")
    for shipped in ROOT.glob("generator/authoring/*.schema.json"):
        copy = json.loads((tmp_path / "lib/_schemas" / shipped.name).read_bytes())
        assert "gen new" in copy.pop("$comment")
        assert copy == json.loads(shipped.read_bytes())
    assert "schema" not in run("list", "--library", "lib").output.lower()
    checked = json.loads(run("check", "lib", "--json").stdout)
    assert (checked["passed"], len(checked["templates"])) == (True, 1)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "header",
    [
        f"{LINE}\n",
        "\ufeff# yaml-language-server: $schema=C:/Users/ann/old.json\n",
        f"# $schema: old.json\n{LINE}\n",
    ],
)
def test_a_copy_has_one_schema_line_and_is_otherwise_the_same(library, header, end):
    folder = library((header + STARTER).replace("\n", end).encode())
    path = generator.new_template("mine/copy", folder, copy_of="mine/it")
    first, rest = re.split(r"\r?\n", path.read_bytes().decode(), maxsplit=1)
    assert (first, rest) == (LINE, STARTER.replace("\n", end))


@pytest.fixture
def older_copy(tmp_path, monkeypatch):
    """The template schema in a library that an earlier release started."""
    with monkeypatch.context() as patch:
        patch.setattr(scaffold, "_shipped", lambda name: '{\n  "title": "Older"\n}\n')
        generator.new_template("mine/first", tmp_path)
    return tmp_path / "_schemas/template.schema.json"


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_an_unedited_copy_is_brought_up_to_date(older_copy, tmp_path, end):
    older_copy.write_bytes(older_copy.read_bytes().replace(b"\n", end))
    generator.new_template("mine/second", tmp_path)
    assert json.loads(older_copy.read_bytes())["title"] == "Oddsmith template"


@pytest.mark.parametrize(
    "edit",
    [lambda old: old.replace(b"Older", b"Mine"), lambda _: b"{}", lambda _: b"\xff", lambda _: b""],
)
def test_a_users_schema_is_never_replaced(older_copy, tmp_path, edit):
    older_copy.write_bytes(own := edit(older_copy.read_bytes()))
    assert generator.new_template("mine/second", tmp_path).is_file()
    assert older_copy.read_bytes() == own


def test_a_file_named_as_the_folder_stays(tmp_path):
    (tmp_path / "_schemas").write_text("notes")
    assert generator.new_template("mine/it", tmp_path).is_file()
    assert (tmp_path / "_schemas").read_text() == "notes"
