import pytest

import lesbar
from tests.helpers import EXAMPLES
from tests.reports.samples import HOSTILE, assert_nothing_ran

expect = pytest.importorskip("playwright.sync_api").expect
TEXT = "😀 Guten Tag.\n\nKommen Sie unverzüglich. Der Pass wird heute geprüft."
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(browser):
    """Fails the test on a script's error, or on a request to anywhere else."""
    faults, pages = [], []

    def open_page(address, **device):
        pages.append(page := browser.new_page(**device))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request))
        page.goto(address)
        return page

    expect.set_options(timeout=20_000)
    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def report(tmp_path):
    def write(*sources):
        lesbar.check(sources, out=tmp_path / "page.html")
        return (tmp_path / "page.html").as_uri()

    return write


def centre(page, words):
    mark = page.locator(".text mark", has_text=words).first
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_pointing_and_the_keyboard_open_the_reason(visit, report):
    page = visit(report(TEXT))
    assert page.locator(".text").text_content() == TEXT
    page.mouse.move(*centre(page, "wird"))
    expect(page.locator("#reason h3")).to_have_text("Passiv")
    assert page.locator(".lit").all_inner_texts() == ["wird", "geprüft"]
    page.keyboard.press("Escape")
    expect(page.locator("#reason")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.locator("#reason")).to_contain_text("Vorschlag: sofort")


def test_on_a_phone_a_tap_opens_the_reason_in_view(visit, report):
    page = visit(report(EXAMPLES / "bescheid.txt"), **PHONE)
    x, y = centre(page, "Ablichtung")
    page.touchscreen.tap(x, y)
    expect(page.locator("#reason")).to_contain_text("Kopie")
    box = page.locator("#reason").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 375 == page.evaluate("document.documentElement.scrollWidth")
    assert 0 <= box["y"] < box["y"] + box["height"] <= 667
    assert min(abs(box["y"] - y), abs(box["y"] + box["height"] - y)) < 30


def test_in_print_the_findings_follow_the_whole_text(visit, report):
    page = visit(report(TEXT))
    page.emulate_media(media="print")
    text, findings = (page.locator(part).bounding_box() for part in (".text", ".findings"))
    assert text["y"] + text["height"] <= findings["y"]
    assert "„wird … geprüft“ ist Passiv" in page.locator(".findings").inner_text()


def test_markup_stays_text(visit, report):
    text = f"Bitte kommen Sie unverzüglich zu uns und bringen Sie das hier mit, wenn es geht. {HOSTILE} \ud83d"
    page = visit(report(text, TEXT), bypass_csp=True)
    assert HOSTILE in page.locator(".text").first.text_content()
    assert page.locator("#overview a").all_inner_texts() == ["Text 1", "Text 2"]
    assert_nothing_ran(page)


def test_score_writes_the_same_page_for_a_model_without_levels(visit, tmp_path):
    lesbar.featurize_file(EXAMPLES / "corpus.csv", tmp_path / "m.parquet", features="readability")
    lesbar.train(tmp_path / "m.parquet", target="rating", model="ridge", output=tmp_path / "own.lesbar")
    page = visit(lesbar.score_file(EXAMPLES / "letter.txt", tmp_path / "x.html", tmp_path / "own.lesbar").as_uri())
    expect(page.locator(".verdict h3")).to_have_text("Wert vom Modell „own.lesbar“")
    assert page.locator(".text .shaded").count() > 0


def test_a_click_applies_a_suggestion_after_an_emoji_and_undo_takes_it_back(visit, url):
    page = visit(url)
    area = page.locator("textarea")
    page.locator("#file").set_input_files({"name": "brief.txt", "mimeType": "text/plain", "buffer": TEXT.encode()})
    page.mouse.click(*centre(page, "unverzüglich"))
    page.get_by_role("button", name="Ersetzen durch sofort").click()
    expect(area).to_have_value(TEXT.replace("unverzüglich", "sofort"))
    expect(page.locator(".findings h3")).to_have_text("1 Hinweis")
    expect(page.locator(".at-first")).to_contain_text("2 Hinweise")
    with page.expect_download() as download:
        page.get_by_role("button", name="Herunterladen").click()
    assert download.value.path().read_text("utf-8") == area.input_value()
    page.keyboard.press("Control+z")
    expect(area).to_have_value(TEXT)


def test_the_keyboard_and_a_finger_can_apply_a_suggestion(visit, url):
    page = visit(url)
    page.locator("textarea").fill("Das ist lediglich ein Test.")
    expect(page.locator(".text mark")).to_have_text("lediglich")
    for key in ("F8", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("textarea")).to_have_value("Das ist nur ein Test.")
    expect(page.locator("textarea")).to_be_focused()

    page = visit(url, **PHONE)
    page.locator("textarea").fill("Das ist lediglich ein Test.")
    page.touchscreen.tap(*centre(page, "lediglich"))
    page.get_by_role("button", name="Ersetzen durch nur").tap()
    expect(page.locator("textarea")).to_have_value("Das ist nur ein Test.")


def test_a_late_answer_is_not_shown(visit, url):
    page, held = visit(url), []
    expect(page.locator(".verdict")).to_contain_text("keine Wörter")
    page.wait_for_load_state("networkidle")
    page.route("**/api/check", lambda route: held.append(route))
    page.locator("textarea").fill("Kommen Sie unverzüglich.")
    page.locator("textarea").fill("Wir haben lediglich Tee.")
    with page.expect_request("**/api/check"):
        held.pop().continue_()
    expect(page.locator(".text mark")).to_have_count(0)
    held.pop().continue_()
    expect(page.locator(".text mark")).to_have_text("lediglich")


def test_nothing_is_lost_when_the_server_stops_or_on_a_reload(visit, url):
    page = visit(url)
    page.route("**/api/check", lambda route: route.abort())
    page.locator("textarea").fill(TEXT)
    expect(page.locator("#trouble")).to_contain_text("nicht verloren")
    page.unroute("**/api/check")
    expect(page.locator("#trouble")).to_be_hidden()
    page.reload()
    expect(page.locator("textarea")).to_have_value(TEXT)
    expect(page.locator(".findings h3")).to_have_text("2 Hinweise")


def test_a_dropped_file_can_be_typed_in_and_copied(visit, url):
    page = visit(url, permissions=["clipboard-read", "clipboard-write"])
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['<p>Kommen Sie.</p>'], 'a.html')); return d; }"
    )
    page.dispatch_event("textarea", "drop", {"dataTransfer": dropped})
    area = page.locator("textarea")
    expect(area).to_have_value("Kommen Sie.")
    area.press("End")
    area.press("ArrowLeft")
    page.keyboard.insert_text(" umgehend")
    expect(page.locator(".text mark")).to_have_text("umgehend")
    page.get_by_role("button", name="Kopieren").click()
    expect(page.locator("#toast")).to_have_text("Der Text ist kopiert.")
    assert page.evaluate("navigator.clipboard.readText()") == "Kommen Sie umgehend."
    page.get_by_role("button", name="Rückgängig").click()
    expect(area).to_have_value("Kommen Sie.")
