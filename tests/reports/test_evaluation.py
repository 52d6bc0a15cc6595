from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread

from lesbar.errors import LesbarError
from lesbar.models.dataset import Labels
from lesbar.models.metrics import judge_labels
from lesbar.reports import evaluation_panels as panels
from lesbar.reports.evaluation import write
from lesbar.reports.figure import new_figure
from tests.reports.samples import FOLDS, HOSTILE, assert_nothing_ran, evaluated

pytestmark = pytest.mark.filterwarnings("error")


def test_the_page_shows_the_models_the_worst_rows_and_the_families(visit, tmp_path):
    write(evaluated(), tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    assert page.locator(".best > *").all_inner_texts()[:2] == ["gp", f"{np.sqrt(9 / 30):.3f}"]
    worst = page.locator("#worst tbody tr:visible").first.locator("td")
    assert worst.all_inner_texts() == ["10", "Satz 4", "1.83", "4.83", "4.46 to 5.20", "+3.00"]
    page.get_by_label("length", exact=True).check()
    assert worst.all_inner_texts()[1] == "Satz 0"
    assert page.locator(".bars span").all_inner_texts() == [
        *("Satz", "0.250", "tag", "−0.010"),
        *("Satz.one", "0.200", "tag.nn", "0.010"),
    ]
    assert page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True] * 4


def test_a_phone_shows_the_worst_rows_whole_and_by_name(visit, tmp_path):
    text = "Ein langer Text. " * 100
    write(replace(evaluated(text=text), row_names=[f"briefe/{row}.txt" for row in range(30)]), tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.locator("#worst td").all_text_contents()[-15 * 7 :][:3] == ["10", "briefe/4.txt", f"{text} 4"]
    assert page.locator("html, .scrolling").evaluate_all("all => all.every(each => each.scrollWidth <= 375)")


def test_the_page_compares_the_best_model_with_the_others(visit, tmp_path):
    write(evaluated(), tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    assert page.locator("#comparisons td.words").inner_text().startswith("gp is better than length")
    assert "only how long a text is" in page.locator("#models .note").inner_text()


def test_the_page_and_the_figure_for_labels(visit, tmp_path):
    """The fifth row is the one mistake."""
    truth, labels = np.arange(30) % 3, Labels(("A1", HOSTILE, "B1"), ordered=True)
    probabilities = 0.1 + 0.7 * np.eye(3)[np.where(np.arange(30) == 4, 2, truth)]
    models = {"gp": judge_labels(truth, probabilities, True, FOLDS, np.arange(30))}
    evaluation = replace(evaluated(), ratings=truth.astype(float), labels=labels, models=models)
    write(evaluation, tmp_path / "e.html")
    page = visit(tmp_path / "e.html", policy=False)
    assert page.locator("#confusion tbody tr").nth(1).locator("> *").all_text_contents() == [
        HOSTILE,
        "0",
        "9",
        "1",
        "90%",
    ]
    assert page.locator("#worst td").all_text_contents() == ["10", "Satz 4", HOSTILE, "0.10", "B1", "0.80"]
    assert_nothing_ran(page)
    write(evaluation, tmp_path / "e.svg")
    assert ElementTree.parse(tmp_path / "e.svg").getroot().tag.endswith("svg")


def test_pointing_at_a_dot_names_its_row(visit, tmp_path):
    write(evaluated(), tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    chart = page.locator("#intervals .chart[data-model=gp]")
    chart.screenshot(path=tmp_path / "chart.png")
    pixels = imread(tmp_path / "chart.png")
    # The one rating outside its interval is the lowest red spot; the legend has the other.
    y, x = np.argwhere(pixels[..., 0] > pixels[..., 2] + 0.3)[-1]
    chart.hover(position={"x": int(x), "y": int(y)})
    assert page.locator("#tooltip > *").all_inner_texts() == ["Row 10: rated 1.83, predicted 4.83", "Satz 4"]


def test_markup_stays_text(visit, tmp_path):
    write(evaluated(HOSTILE, HOSTILE), tmp_path / "e.html")
    page = visit(tmp_path / "e.html", policy=False)
    assert page.locator(".best th").text_content() == page.locator(".bars span").first.text_content() == HOSTILE
    assert page.locator("#worst td.words:visible").first.text_content() == f"{HOSTILE} 4"
    assert_nothing_ran(page)


def test_the_page_needs_neither_texts_nor_importance(visit, tmp_path):
    write(replace(evaluated(), texts=None, importance=None), tmp_path / "e.html")
    page = visit(tmp_path / "e.html")
    assert page.locator("#families").count() == 0
    assert page.locator("#worst td:visible").first.inner_text() == "10"


def test_mean_errors_are_taken_over_fifths_by_width():
    with new_figure(8, 8) as figure:
        panels.intervals(figure, evaluated(), "gp")
    assert figure.axes[0].lines[0].get_ydata() == pytest.approx([3 / 6, 0, 0, 0, 0])


def test_figures_take_any_name_and_leave_matplotlib_alone(tmp_path):
    with matplotlib.rc_context({"text.usetex": True}):
        write(evaluated("$\\x{$ <b>\0", HOSTILE), tmp_path / "e.svg")
        assert matplotlib.rcParams["text.usetex"]
    assert ElementTree.parse(tmp_path / "e.svg").getroot().tag.endswith("svg")
    write(replace(evaluated(), importance=None), tmp_path / "e.PNG")
    assert imread(tmp_path / "e.PNG").std() > 0


def test_another_extension_is_refused(tmp_path):
    with pytest.raises(LesbarError, match=r"Use \.html"):
        write(evaluated(), tmp_path / "e.csv")
    assert not list(tmp_path.iterdir())
