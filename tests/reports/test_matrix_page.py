import numpy as np
import pandas as pd
import pytest

from lesbar.reports import matrix_page
from lesbar.reports.relation import Variable
from lesbar.tables.recipe import Column
from tests.reports.samples import HOSTILE, assert_nothing_ran, families_of_features, surveyed

DECLARED, VALUES = families_of_features({"alpha": 70, "beta": 6, "gamma": 24})
VALUES[::3, 70:76] = np.nan
FRAME = pd.DataFrame(VALUES, columns=[column.name for column in DECLARED])
TARGET = FRAME["gamma.f3"] + 0.1 * FRAME["alpha.f0"]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    length = Variable("words", VALUES[:, 1])
    matrix_page.write(surveyed(DECLARED, VALUES, target=Variable("MOS", TARGET.to_numpy()), length=length), path)
    return path


def point_at(page, x, y):
    """Shares of the heatmap's canvas, whose labels take its left and lower edge."""
    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map").bounding_box()
    page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])


def shown_value(text):
    return float(text.rpartition(" ")[2].replace("−", "-"))


def assert_caption_is_right(page, method):
    names = page.locator("#cell b").all_inner_texts()
    pair = FRAME[names[0]], FRAME[names[-1]]
    value = shown_value(page.locator("#cell .value").inner_text())
    assert value == pytest.approx(pair[0].corr(pair[1], method), abs=0.0051)
    caption = page.locator("#cell").inner_text()
    assert f"{(pair[0] + pair[1]).count()} rows" in caption
    assert all(column.definition in caption for column in DECLARED if column.name in names)
    return names, value


def test_from_the_overview_to_one_pair_and_back(visit, path):
    page = visit(path)
    assert page.locator("#place").inner_text() == "All families"
    point_at(page, 0.15, 0.15)
    down, across = page.locator("#cell b").all_inner_texts()
    block = FRAME.corr("spearman").filter(like=down, axis=0).filter(like=across)
    assert shown_value(page.locator("#cell .value").inner_text()) == pytest.approx(
        block.abs().mean(axis=None), abs=0.0051
    )
    page.mouse.down()
    page.mouse.up()
    assert page.locator("#place").inner_text() == f"{down} × {across}"
    point_at(page, 0.3, 0.1)
    names, _ = assert_caption_is_right(page, "spearman")
    assert [name.partition(".")[0] for name in names] == [down, across]
    page.get_by_label("Pearson r").check()
    assert_caption_is_right(page, "pearson")
    page.get_by_role("button", name="Back").click()
    assert page.locator("#place").inner_text() == "All families"


@pytest.mark.parametrize("view", ["Features by family", "Features by similarity"])
def test_dragging_zooms_and_a_cell_has_the_colour_of_its_sign(visit, path, view):
    page = visit(path)
    page.get_by_label(view).check()
    point_at(page, 0.4, 0.3)
    page.mouse.down()
    point_at(page, 0.6, 0.5)
    page.mouse.up()
    assert page.locator("#place").inner_text() != "All features"
    for x in (0.4, 0.5, 0.6, 0.7):
        point_at(page, x, 0.4)
        _, value = assert_caption_is_right(page, "spearman")
        red, _, blue, _ = page.evaluate(
            """() => { const [cell, canvas] = ["#frame", "canvas"].map(name => document.querySelector(name));
            const scale = canvas.width / canvas.clientWidth;
            const pixel = new OffscreenCanvas(1, 1).getContext("2d");
            pixel.drawImage(canvas, -(cell.offsetLeft + 4) * scale, -(cell.offsetTop + 4) * scale);
            return [...pixel.getImageData(0, 0, 1, 1).data]; }"""
        )
        assert abs(value) < 0.05 or (red > blue) == (value > 0)


def test_the_keyboard_alone_zooms_and_reads(visit, path):
    page = visit(path)
    page.locator("#map").focus()
    for key in ("ArrowDown", "Enter", "ArrowDown", "ArrowRight", "+", "Shift+ArrowDown", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert len(assert_caption_is_right(page, "spearman")[0]) == 2
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert page.locator("#place").inner_text() == "All families"


def test_search_goes_to_a_feature(visit, path):
    page = visit(path)
    page.get_by_label("Go to a feature").fill("BETA.f4")
    page.keyboard.press("Enter")
    assert page.locator("#cell b").all_inner_texts() == ["beta.f4"]


def test_the_target_heatmap_explains_its_cells(visit, path):
    page = visit(path)
    assert page.locator("#strips i").count() == 2 * 100
    page.locator("#strips i").first.scroll_into_view_if_needed()
    page.locator("#strips i").first.hover()
    name, value = page.locator("#tooltip b").all_inner_texts()
    assert (name, value) == ("gamma.f3", f"ρ = {FRAME['gamma.f3'].corr(TARGET, 'spearman'):.2f}")


def test_the_table_sorts_and_filters(visit, path):
    page = visit(path)
    names = page.locator("#features tbody button:visible")
    assert names.first.inner_text() == "gamma.f3"
    page.get_by_role("button", name="ρ with length").click()
    assert names.first.inner_text() == "alpha.f1"
    page.get_by_label("Pearson r").check()
    assert names.all_inner_texts() == list(FRAME.corrwith(FRAME["alpha.f1"]).abs().sort_values(ascending=False).index)
    page.get_by_label("Filter by name").fill("of BETA")
    assert sorted(names.all_inner_texts()) == [f"beta.f{number}" for number in range(6)]


def test_print_shows_the_whole_table_and_no_controls(visit, path):
    page = visit(path)
    page.emulate_media(media="print")
    assert page.locator("input:visible").count() == 0
    assert page.locator("#features .scrolling").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_markup_stays_text(visit, tmp_path):
    declared = [Column(HOSTILE + ending, HOSTILE, HOSTILE) for ending in ("", "twin", "constant")]
    values = VALUES[:, [0, 0, 0]] * [1, 2, 0]
    other = Variable(HOSTILE, VALUES[:, 1])
    matrix_page.write(surveyed(declared, values, title=HOSTILE, target=other, length=other), tmp_path / "r.html")
    page = visit(tmp_path / "r.html", policy=False)
    page.locator("#redundant button").first.click()
    assert page.locator("#cell b").text_content() == page.locator("#cell p").last.text_content() == HOSTILE
    assert page.locator("h1").text_content() == page.locator("#strips span").last.text_content() == HOSTILE
    assert page.locator("#constant .small").text_content() == HOSTILE + "constant"
    assert_nothing_ran(page)


def test_one_column_of_many_rows_without_a_target(visit, tmp_path):
    values = np.arange(40_000.0)[:, None]
    matrix_page.write(surveyed(DECLARED[:1], values), tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    page.locator("#map").press("ArrowDown")
    assert "40,000 rows" in page.locator("#cell").inner_text()
    assert "random sample of 20,000 rows" in page.locator("#between .note").inner_text()
    assert page.locator("#target").count() == 0


def test_sorting_starts_at_the_top_and_the_measure_moves_nothing(visit, path):
    page = visit(path)
    page.get_by_role("button", name="ρ with length").click()
    box = page.locator("#features .scrolling")
    box.evaluate("box => box.scrollTop = 700")
    page.get_by_role("button", name="Median").click()
    assert box.evaluate("box => box.scrollTop") == 0
    before = page.evaluate("scrollY")
    page.get_by_label("Spearman ρ").focus()
    page.keyboard.press("ArrowRight")
    assert page.get_by_label("Pearson r").is_checked()
    assert page.evaluate("scrollY") == before > 0


def test_a_large_family_names_its_rows_and_a_cell_can_be_pinned(visit, path):
    page = visit(path)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate(
        """() => { const canvas = CanvasRenderingContext2D.prototype, draw = canvas.fillText; window.drawn = [];
        canvas.fillText = function (text, ...place) { drawn.push(text); draw.call(this, text, ...place); }; }"""
    )
    for _ in range(3):
        page.locator("#map").press("ArrowDown")
        if page.locator("#cell b").first.inner_text() == "alpha":
            break
    page.keyboard.press("Enter")
    assert {f"alpha.f{number}" for number in range(70)} <= set(page.evaluate("drawn"))
    point_at(page, 0.3, 0.3)
    page.mouse.down()
    page.mouse.up()
    pinned = page.locator("#cell").inner_text()
    point_at(page, 0.35, 0.4)
    assert page.locator("#cell").inner_text() == pinned
    page.keyboard.press("Escape")
    point_at(page, 0.35, 0.5)
    assert page.locator("#cell").inner_text() != pinned


def test_a_row_lists_all_its_likes_and_the_filter_names_what_does_not_vary(visit, tmp_path):
    # Each step of the chain is like its neighbours, and its ends are not alike.
    chain = pd.DataFrame({f"a.f{step}": VALUES[:, 0] + 0.15 * step * VALUES[:, 80] for step in range(-4, 5)})
    declared = [Column(name, "a", "Mean Zipf value.") for name in [*chain, "a.flat"]]
    matrix_page.write(surveyed(declared, chain.assign(flat=1.0).to_numpy()), tmp_path / "r.html")
    page = visit(tmp_path / "r.html")
    page.get_by_label("Filter by name").fill("a.f0")
    page.locator("#features summary:visible").click()
    listed = page.locator("#features details button:visible")
    listed.first.wait_for()
    strength = chain.corr("spearman")["a.f0"].drop("a.f0")
    assert {text.split()[0] for text in listed.all_inner_texts()} == set(strength.index[strength >= 0.95])
    assert page.locator("#constant-matches").is_hidden()
    page.get_by_label("Filter by name").fill("flat")
    assert "do not vary: a.flat" in page.locator("#constant-matches").inner_text()
    assert "once in a million words" in page.locator(".legend").inner_text()
