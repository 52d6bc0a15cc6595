"""The page that `check` and `score` write, in real browsers."""

import csv
import re

import pytest

import lesbar
from tests.editor.browsers import PHONE, assert_accessible, mark, needs_chromium, press
from tests.helpers import EXAMPLES
from tests.reports.samples import HOSTILE, assert_nothing_ran

expect = pytest.importorskip("playwright.sync_api").expect
TEXT = "😀 Guten Tag.\n\nKommen Sie umgehend. Der Pass wird heute geprüft. Es gibt lediglich Tee."
NOTICE = (EXAMPLES / "bescheid.txt").read_text("utf-8")
LONG_NAME = "Aufhebungsbescheid" * 4 + ".txt"


@pytest.fixture
def report(tmp_path):
    def write(*sources):
        lesbar.check(sources, out=tmp_path / "page.html")
        return (tmp_path / "page.html").as_uri()

    return write


@pytest.fixture
def folder(tmp_path):
    files = {"aushang.txt": "Das Amt ist zu. Bitte kommen Sie morgen.", LONG_NAME: NOTICE, "kaputt.pdf": "%PDF-1.7"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    lesbar.check([tmp_path / name for name in files], out=tmp_path / "page.html", on_error="skip")
    return (tmp_path / "page.html").as_uri()


def start_printing(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")


def test_pointing_and_the_keyboard_open_the_reason(visit, report):
    page = visit(report(TEXT))
    assert page.locator("#text").text_content() == TEXT
    mark(page, "wird").hover()
    expect(page.locator("#reason h3")).to_have_text("Passiv")
    assert page.locator(".lit").all_inner_texts() == ["wird", "geprüft"]
    page.keyboard.press("Escape")
    expect(page.locator("#reason")).to_be_hidden()
    page.keyboard.press("F8")
    expect(page.locator("#reason")).to_contain_text("Vorschlag: sofort")
    for key in ("Tab", "Enter", "Enter"):  # to the passive, into its card, and dismiss it
        page.keyboard.press(key)
    expect(page.locator("#text mark")).to_have_text(["umgehend", "lediglich"])
    expect(page.locator("#text :focus")).to_contain_text("wird")


def test_what_she_hides_stays_hidden_until_she_shows_it_again(visit, report):
    page = visit(report(TEXT + " Das umgehende Kommen hilft. Es gibt lediglich Tee."))
    for words, action in [("wird", "Alle dieser Art"), ("umgehend", "Wort erlauben"), ("lediglich", "ignorieren")]:
        mark(page, words).click()
        press(page, action)
    page.reload()
    expect(page.locator("#text mark")).to_have_text(["lediglich"])
    expect(page.locator("#findings h3")).to_have_text("1 Hinweis (4 ausgeblendet)")
    page.get_by_text("Ausgeblendet 3").click()
    press(page, "Passiv (alle)")
    page.get_by_label("Wort", exact=True).uncheck()
    expect(page.locator("#text mark")).to_have_text(["wird", "geprüft"])


def test_the_hardest_sentences_come_first_with_their_reasons(visit, report):
    page, (document,) = visit(report(NOTICE)), lesbar.check(NOTICE)
    hardest = sorted(document["sentences"], key=lambda sentence: -(sentence["score"] or 0) * bool(sentence["shade"]))
    entries = page.locator(".hardest li")
    expect(entries).to_have_count(5)
    for sentence, entry in zip(hardest, entries.all_inner_texts(), strict=False):
        opening = " ".join(NOTICE[slice(*sentence["span"])].split()[:3])
        assert entry.startswith(f"{sentence['level']} ({sentence['score']:.1f}) ".replace(".", ",") + opening)
        assert re.search(r"\d+ Wörter · \S", entry)
    shades = entries.locator(".shaded").evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    assert len(set(shades)) == 5
    entries.get_by_role("button").first.click()
    assert "".join(page.locator(".lit").all_text_contents()) == NOTICE[slice(*hardest[0]["span"])]


def test_in_print_findings_are_numbered_in_reading_order_with_their_reasons(visit, report):
    page = visit(report(TEXT))
    start_printing(page)
    numbered = page.locator("#printed [data-numbers]").evaluate_all(
        "all => all.map(m => m.dataset.numbers + m.textContent)"
    )
    assert numbered == ["1umgehend", "2wird", "3lediglich"]
    messages = [finding["message"] for finding in lesbar.check(TEXT)[0]["findings"]]
    expect(page.locator("#printed .numbered .small")).to_have_text(messages)


def test_a_folder_opens_with_its_overview(visit, folder):
    page = visit(folder)
    expect(page.locator("#summary")).to_contain_text("1 von 2 Texten erreicht das Ziel B1")
    expect(page.locator("#problems li").first).to_contain_text("Amtsdeutsch")
    expect(page.locator("#unrated li")).to_contain_text("beschädigt")
    names = page.locator("tbody a")
    expect(names).to_contain_text([LONG_NAME, "aushang.txt"])
    press(page, "Sprachniveau")
    expect(names).to_contain_text(["aushang.txt", LONG_NAME])
    start_printing(page)
    expect(page.locator("#printed article")).to_have_count(0)
    page.locator("#with-outcome").select_option("failed")
    expect(names).to_have_text([re.compile(LONG_NAME)])
    page.locator("#with-outcome").select_option("")
    page.get_by_label("Suche").fill("MORGEN")
    expect(names).to_have_text([re.compile("aushang.txt")])

    names.click()
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.press("F8")  # only the other document has findings
    expect(page.locator("#reason")).to_be_hidden()
    start_printing(page)
    expect(page.locator("#printed h2")).to_have_text([re.compile("aushang.txt")])
    page.get_by_role("link", name="Zur Übersicht").click()
    expect(names).to_be_focused()


def test_on_a_phone_everything_fits_and_a_tap_opens_the_reason(visit, folder):
    page = visit(folder, **PHONE)
    assert_accessible(page)
    assert page.locator("tbody th").first.bounding_box()["width"] > 280
    page.locator("tbody a").first.click()
    mark(page, "Ablichtung").click()
    expect(page.locator("#reason")).to_contain_text("Kopie")
    expect(page.locator("#reason")).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)


@pytest.mark.parametrize("size", [(640, 360), (960, 480), (1280, 600)])
def test_nothing_hides_the_entry_that_has_the_focus(visit, report, size):
    page = visit(report(NOTICE), viewport={"width": size[0], "height": size[1]})
    covered = """all => [...all, ...all.reverse()].filter(entry => {
        entry.focus();
        const { x, y, width, height } = entry.getBoundingClientRect();
        return [y + 2, y + height - 2].every(edge => !entry.contains(document.elementFromPoint(x + width / 2, edge)));
    }).map(entry => entry.textContent)"""
    assert page.locator("#findings summary, #findings button").evaluate_all(covered) == []


def test_marks_show_in_the_dark_and_in_forced_colours(browser, visit, folder):
    needs_chromium(browser)
    page = visit(folder, color_scheme="dark")
    assert_accessible(page)
    page.locator("tbody a").first.click()
    mark(page, "Ablichtung").click()
    assert_accessible(page)
    page.emulate_media(forced_colors="active")
    colour = "node => getComputedStyle(node).color"
    assert mark(page, "binnen").evaluate(colour) == page.locator("#text").evaluate(colour) == "rgb(255, 255, 255)"


def test_markup_stays_text(visit, report):
    text = f"Bitte kommen Sie umgehend zu uns und bringen Sie das hier mit, wenn es geht. {HOSTILE} \ud83d"
    page = visit(report(text, TEXT), bypass_csp=True)
    page.get_by_role("link", name="Text 1").click()
    expect(page.locator("#text")).to_contain_text(HOSTILE)
    assert_nothing_ran(page)


@pytest.mark.parametrize(("target", "shown"), [("rating", r"\d,\d"), ("grade", "leicht|schwer")])
def test_score_writes_the_page_for_a_model_without_levels(visit, tmp_path, target, shown):
    with (EXAMPLES / "corpus.csv").open(encoding="utf-8") as file:
        rows = [[f"brief-{n}", text, rating] for n, text, rating in list(csv.reader(file))[1:]]
    with (tmp_path / "c.csv").open("w", encoding="utf-8", newline="") as file:
        graded = ([*row, "leicht" if float(row[2]) < 2.5 else "schwer"] for row in rows)
        csv.writer(file).writerows([["ID", "text", "rating", "grade"], *graded])
    lesbar.featurize_file(tmp_path / "c.csv", tmp_path / "m.parquet", features="readability")
    order = ["leicht", "schwer"] if target == "grade" else None
    lesbar.train(tmp_path / "m.parquet", target=target, model="ridge", order=order, output=tmp_path / "own.lesbar")
    page = visit(lesbar.score_file(tmp_path / "c.csv", tmp_path / "x.html", tmp_path / "own.lesbar").as_uri())
    page.get_by_role("link", name=re.compile(r"^ID brief- ?\d+$")).first.click()
    expect(page.locator("#verdict h3")).to_contain_text("vom Modell „own.lesbar“")
    expect(page.locator("#verdict .level b")).to_have_text(re.compile(f"^({shown})$"))
    assert page.locator("#text .shaded").count() > 0
