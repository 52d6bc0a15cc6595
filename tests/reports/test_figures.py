"""Figures at the sizes of a journal."""

from itertools import combinations
from xml.etree import ElementTree

import matplotlib.text
import numpy as np
import pandas as pd
import pypdfium2
import pytest

from lesbar.api.report import report
from lesbar.errors import LesbarError
from lesbar.features.catalog import builtin
from lesbar.reports.evaluation import write
from lesbar.reports.formats import Layout
from tests.reports.samples import HOSTILE, evaluated

pytestmark = pytest.mark.filterwarnings("error")


def matrix(count):
    names = list(builtin())[:600:7][:count]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, count)), columns=names)
    return frame.assign(**{"level": ["A1", "A2", "B1"] * 10, "$\\y{$": range(30), "token.words": range(1, 31)})


@pytest.fixture
def assert_legible(monkeypatch):
    """Of the last figure: no text is under 7 pt, cut off, or on top of another."""
    drawn, draw = {}, matplotlib.text.Text.draw

    def recording(text, renderer):
        if text.get_visible() and text.get_text():
            scale = text.figure.dpi / 72
            drawn[text] = text.get_window_extent(renderer).padded(-scale), text.get_figure(root=True).bbox.frozen()
        draw(text, renderer)

    monkeypatch.setattr(matplotlib.text.Text, "draw", recording)

    def check():
        assert min(text.get_size() for text in drawn) >= 7
        assert [text for text, (box, whole) in drawn.items() if whole.count_contains(box.corners()) < 4] == []
        assert [(a, b) for a, b in combinations(drawn, 2) if drawn[a][0].overlaps(drawn[b][0])] == []

    return check


@pytest.mark.parametrize(("count", "width", "target"), [(80, 8.5, "level"), (12, 17, "level"), (1, 6, "$\\y{$")])
def test_a_report_is_laid_out_for_its_width(tmp_path, assert_legible, count, width, target):
    report(matrix(count), tmp_path / "r.svg", target=target, width=width)
    assert_legible()
    svg = ElementTree.parse(tmp_path / "r.svg").getroot()
    assert float(svg.get("width").removesuffix("pt")) == pytest.approx(width / 2.54 * 72)
    assert float(svg.get("height").removesuffix("pt")) <= 24.01 / 2.54 * 72
    assert f"Relation to {target}" in "".join(svg.itertext())


def test_an_evaluation_is_laid_out_for_its_width(tmp_path, assert_legible):
    write(evaluated("$\\x{$ <b>\0", HOSTILE), tmp_path / "e.svg", Layout(8.5))
    assert_legible()


def test_one_panel_as_pdf_with_its_own_key(tmp_path):
    report(matrix(3), tmp_path / "r.pdf", target="level", panel="means", width=8.5)
    (page,) = pypdfium2.PdfDocument(tmp_path / "r.pdf")
    assert page.get_width() == pytest.approx(8.5 / 2.54 * 72)
    text = page.get_textpage().get_text_range()
    assert "standard deviations" in text
    assert "Spearman" not in text


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("r.html", {"width": 8.5}, "for a figure"),
        ("r.png", {"width": 850}, "centimetres"),
        ("r.png", {"panel": "heat"}, "Choose among heatmap"),
        ("r.png", {"panel": "means"}, "the panels are heatmap: no means"),
    ],
)
def test_refusals(tmp_path, out, options, message):
    with pytest.raises(LesbarError, match=message):
        report(matrix(3), tmp_path / out, **options)
