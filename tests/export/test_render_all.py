"""A small job's PDF is made on a thread of its own, while the other formats are written."""

import threading

import pytest

import generator
from generator import export
from generator.export import ExportOptions, Output, json, render_all
from generator.export.pdf import files as pdf


@pytest.fixture
def quiz():
    return generator.generate("bayes", n=2, seed=1)


def test_the_pdf_overlaps_the_others_and_keeps_its_place(quiz, monkeypatch):
    both_at_work = threading.Barrier(2, timeout=20)

    def render_as(suffix):
        def render(*_):
            both_at_work.wait()
            return [Output(suffix, b"", "", False)]

        return render

    monkeypatch.setattr(pdf, "render", render_as(".pdf"))
    monkeypatch.setattr(json, "render", render_as(".json"))
    for formats in ["pdf", "json"], ["json", "pdf"]:
        outputs = render_all(formats, quiz, ExportOptions())
        assert [output.suffix[1:] for output in outputs] == formats


def test_a_long_job_stays_where_ctrl_c_can_stop_it(quiz, monkeypatch):
    threads = []
    monkeypatch.setattr(export, "_MOST_CELLS_OVERLAPPED", 1)
    monkeypatch.setattr(pdf, "render", lambda *_: threads.append(threading.current_thread()) or [])
    render_all(["pdf", "json"], quiz, ExportOptions())
    assert threads == [threading.current_thread()]


def test_an_error_on_the_pdfs_thread_reaches_the_caller(quiz, tmp_path):
    with pytest.raises(generator.InputError, match="fonts folder"):
        generator.write(quiz, "pdf,json", tmp_path, fonts=tmp_path / "absent")
    assert not list(tmp_path.iterdir())
