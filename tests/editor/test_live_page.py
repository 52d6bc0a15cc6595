"""The live editor, in real browsers."""

import json
import tomllib
import zipfile
from io import BytesIO

import pytest

from lesbar.documents import read_bytes
from tests.documents.files import docx, run
from tests.editor.browsers import PHONE, assert_accessible, mark, needs_chromium, press
from tests.helpers import EXAMPLES

expect = pytest.importorskip("playwright.sync_api").expect
TEXT = "😀 Guten Tag.\n\nKommen Sie umgehend. Der Pass wird heute geprüft."
EASY = "Das Amt ist zu. Bitte kommen Sie morgen."


def write(page, text):
    page.get_by_role("textbox").focus()
    page.keyboard.insert_text(text)


def open_file(page, content, name="brief.txt"):
    page.get_by_role("textbox").wait_for()
    content = content.encode() if isinstance(content, str) else content
    page.locator("#file").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def expect_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))


def hold(page, path):
    """Keeps requests from the server until the page calls `release()`, which sends the oldest."""
    page.get_by_role("textbox").wait_for()
    page.evaluate(
        """path => {
            const [held, send] = [[], fetch];
            window.held = held;
            window.release = () => held.shift()();
            window.fetch = async (to, options) => {
                if (to.startsWith(path)) await new Promise(go => held.push(go));
                return send(to, options);
            };
        }""",
        path,
    )


def release(page):
    page.wait_for_function("() => held.length")
    page.evaluate("release()")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_a_click_applies_a_suggestion_after_an_emoji_and_undo_shows_where(visit, url):
    page = visit(url)
    open_file(page, TEXT)
    mark(page, "umgehend").click()
    press(page, "Ersetzen durch sofort")
    expect_text(page, TEXT.replace("umgehend", "sofort"))
    expect(page.locator("#findings h3")).to_have_text("1 Hinweis")
    expect(page.locator(".at-first")).to_contain_text("2 Hinweise")
    page.keyboard.press("Control+z")
    expect_text(page, TEXT)
    expect(page.locator(".lit")).to_have_text("umgehend")


def test_the_keyboard_applies_a_suggestion_and_a_deleted_line_comes_back(visit, url):
    page = visit(url)
    write(page, "Das ist lediglich ein Test.")
    expect(mark(page, "lediglich")).to_be_visible()
    for key in ("F8", "Tab", "Enter", "End", "Enter", *"Neu", "Shift+Home", "Backspace", "Control+z"):
        page.keyboard.press(key)
    expect_text(page, "Das ist nur ein Test.\nNeu")


def test_no_level_is_claimed_for_a_text_that_is_not_checked(visit, url):
    page = visit(url)
    write(page, EASY)
    expect(page.locator("#verdict")).to_contain_text("Ziel B1 erreicht")
    expect(page.locator("#announcement")).to_contain_text("Sprachniveau A")
    hold(page, "api/check")
    write(page, " Es gibt lediglich Tee.")
    assert "erreicht" not in page.locator("main").text_content()
    expect(page.locator("#verdict .level b")).to_have_text("–")
    write(page, " Kommen Sie umgehend.")
    release(page)  # the answer to the earlier text
    page.wait_for_function("() => held.length")
    expect(page.locator("#text mark")).to_have_count(0)
    release(page)
    expect(page.locator("#text mark")).to_have_text(["lediglich", "umgehend"])


def test_an_answer_leaves_the_focus_where_it_is(visit, url):
    page = visit(url)
    write(page, TEXT)
    expect(page.locator("#findings h3")).to_have_text("2 Hinweise")
    hold(page, "api/check")
    write(page, " Es gibt lediglich Tee.")
    page.locator("summary", has_text="Passiv").focus()
    release(page)
    expect(page.locator("#findings h3")).to_have_text("3 Hinweise")
    expect(page.locator("summary", has_text="Passiv")).to_be_focused()
    page.locator("#target").select_option("B2")
    page.keyboard.press("F8")
    page.keyboard.press("Tab")
    release(page)
    expect(page.locator("#verdict")).to_contain_text("Ziel B2")
    expect(page.locator("#reason .apply")).to_be_focused()


def test_a_file_replaces_her_work_only_if_she_agrees(visit, url):
    page = visit(url)
    hold(page, "api/read")
    open_file(page, TEXT)
    write(page, "Meine")
    release(page)
    expect(page.locator("#question")).to_contain_text("brief.txt")
    page.keyboard.type(" Arbeit")
    press(page, "Meinen Text behalten")
    open_file(page, " \n", "leer.txt")
    release(page)
    expect(page.locator("#question")).to_contain_text("keinen Text")
    expect_text(page, "Meine Arbeit")
    open_file(page, EASY)
    release(page)
    press(page, "Durch die Datei ersetzen")
    expect_text(page, EASY)
    press(page, "Rückgängig")
    expect_text(page, "Meine Arbeit")


def test_each_tab_keeps_its_own_text_and_a_deleted_one_stays_deleted(visit, url):
    first = visit(url)
    write(first, "Erster Text")
    second = visit(url, beside=first)
    write(second, "Zweiter Text")
    first.reload()
    expect_text(first, "Erster Text")
    press(first, "Text löschen")
    second.reload()
    expect_text(second, "Zweiter Text")
    second.close()
    first.reload()
    expect(first.locator(".cm-placeholder")).to_be_visible()
    expect(first.locator("#closed-drafts")).to_be_visible()
    third = visit(url, beside=first)
    expect_text(third, "Zweiter Text")
    assert "Erster" not in third.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_text_that_release_0_2_kept_in_the_browser_opens(visit, url):
    page = visit(url)
    page.wait_for_selector(".cm-line")  # or this page would still claim the draft for itself
    stored = {"state": {"text": EASY, "first": None, "name": "text"}, "rules": "einfach", "target": "B1"}
    page.evaluate("stored => localStorage.setItem('lesbar', stored)", json.dumps(stored))
    expect_text(visit(url, beside=page), EASY)


def test_her_choices_outlast_typing_other_rules_and_a_reload(visit, url):
    page = visit(url)
    write(page, TEXT + " Es gibt lediglich Tee. Es gibt lediglich Brot.")
    for words, action in [("wird", "Alle dieser Art"), ("umgehend", "Wort erlauben"), ("lediglich", "ignorieren")]:
        mark(page, words).click()
        press(page, action)
    page.keyboard.press("Control+Home")
    page.keyboard.type("Es ist so. ")
    page.locator("#target").select_option("B2")
    page.locator("#rules").select_option("leicht")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Ziel B2")
    expect(page.locator("#rules")).to_have_value("leicht")
    expect(page.locator("#text mark")).to_have_text(["lediglich"])
    assert page.locator("#text mark").evaluate("mark => mark.nextSibling.textContent") == " Brot."


def test_typing_goes_on_while_the_server_is_away(visit, url):
    page = visit(url)
    expect(page.locator("#verdict")).to_contain_text("keine Wörter")
    page.route("**/api/check", lambda route: route.abort())
    write(page, TEXT)
    expect(page.locator("#trouble")).to_contain_text("nicht verloren")
    page.unroute("**/api/check")
    expect(page.locator("#findings h3")).to_have_text("2 Hinweise")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_long_text_is_marked_to_its_end(visit, url):
    page = visit(url)
    open_file(page, "Der Pass wird heute geprüft.\n\n" * 1000 + "Kommen Sie umgehend.")
    expect(page.locator("#findings h3")).to_have_text("1001 Hinweise")
    page.keyboard.press("Shift+F8")
    expect(mark(page, "umgehend")).to_be_in_viewport()
    expect(page.locator("#reason")).to_be_in_viewport(ratio=0.99)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#printed .numbered li")).to_have_count(1001)


@pytest.mark.parametrize("device", [{"color_scheme": "dark"}, PHONE])
def test_the_editor_is_accessible(visit, url, device):
    page = visit(url, **device)
    write(page, "Mein Text")
    open_file(page, (EXAMPLES / "letter.txt").read_bytes())
    expect(page.locator("#question")).to_be_visible()
    assert_accessible(page)
    press(page, "Durch die Datei ersetzen")
    page.locator("summary", has_text="Amtsdeutsch").click()
    page.keyboard.press("F8")
    expect(page.locator("#reason")).to_be_visible()
    assert_accessible(page)


def test_a_dropped_file_keeps_its_list_when_it_is_copied_or_saved(browser, visit, url):
    needs_chromium(browser)
    page = visit(url, permissions=["clipboard-read", "clipboard-write"])
    html = "<nav><a href='/'>Start</a></nav><p>Kommen Sie umgehend.</p><ol start=3><li>Pass<li>Foto</ol>"
    dropped = page.evaluate_handle(
        "html => { const d = new DataTransfer(); d.items.add(new File([html], 'a.html')); return d; }", html
    )
    page.dispatch_event(".cm-content", "drop", {"dataTransfer": dropped})
    mark(page, "umgehend").click()
    press(page, "Wort erlauben")
    expect(page.locator("#notices li")).to_have_count(1)
    press(page, "Kopieren")
    expect(page.locator("#toast")).to_have_text("Der Text ist kopiert.")
    text = "Kommen Sie umgehend.\n\n3. Pass\n\n4. Foto"
    assert page.evaluate("navigator.clipboard.readText()") == downloaded(page, "Text herunterladen").decode() == text
    rules = tomllib.loads(downloaded(page, "Regeln speichern").decode())
    assert rules == {"base": "einfach", "target": "B1", "allowed": ["umgehend"]}


def test_the_word_copy_has_her_edits_and_only_the_findings_that_she_sees(browser, visit, url):
    needs_chromium(browser)
    page = visit(url)
    open_file(page, docx(f"<w:p>{run('😀 Kommen Sie umgehend. Es gibt lediglich Tee.')}</w:p>"), "brief.docx")
    mark(page, "lediglich").click()
    press(page, "ignorieren")
    page.keyboard.press("End")
    write(page, " Der Pass wird geprüft.")
    page.reload()
    copy = downloaded(page, "Word-Kopie")
    assert read_bytes(copy, "a.docx").text == "😀 Kommen Sie sofort. Es gibt lediglich Tee. Der Pass wird geprüft."
    comments = zipfile.ZipFile(BytesIO(copy)).read("word/comments.xml").decode()
    assert "Passiv" in comments and "lediglich" not in comments
    press(page, "Text löschen")
    expect(page.locator("#word_copy")).to_be_hidden()
    assert page.evaluate("caches.open('lesbar').then(files => files.keys())") == []
