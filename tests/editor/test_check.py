import csv
import json

import pytest

import lesbar
from lesbar.cli import main
from tests.helpers import EXAMPLES

EASY = "Wir helfen Ihnen gern. Rufen Sie uns an."
HARD = "Die zur Feststellung der Bedürftigkeit erforderlichen Nachweise sind der Behörde umgehend vorzulegen."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_text(EASY, "utf-8")
    (tmp_path / "in" / "b.md").write_text(f"# Hallo\n\n{HARD}", "utf-8")
    return tmp_path / "in"


def printed(capfd, *arguments):
    status = main(["check", *map(str, arguments)])
    return status, capfd.readouterr().out


def test_a_target_guards_a_folder_and_nothing_is_cached(folder, capfd, empty_cache):
    status, report = printed(capfd, folder, "--target", "b1")
    assert status == 3
    assert "Absatz 2   umgehend → sofort" in report
    assert report.endswith("1 von 2 Texten erreichen das Ziel B1.\n")
    assert printed(capfd, folder)[0] == printed(capfd, folder / "a.txt", "--target", "B1")[0] == 0
    assert not empty_cache.exists()


def test_json_keeps_the_order_of_the_arguments(folder, capfd):
    _, report = printed(capfd, folder / "b.md", folder / "a.txt", "--json", "--lang", "en", "--target", "B1")
    hard, easy = json.loads(report)["documents"]
    assert (hard["passed"], easy["passed"], easy["text"], easy["findings"]) == (False, True, EASY, [])
    assert "“umgehend” is officialese. Use an everyday word." in [each["message"] for each in hard["findings"]]


def test_score_and_level_are_those_of_score():
    texts = [(EXAMPLES / "bescheid.txt").read_text("utf-8"), EASY]
    scores, documents = lesbar.score(texts), lesbar.check(texts)
    assert [each["score"] for each in documents] == pytest.approx(scores.score.tolist())
    assert [each["level"] for each in documents] == scores.score_level.tolist()


def test_a_text_without_a_level_says_why_and_misses_any_target():
    documents = lesbar.check(["", "The weather is lovely today, and we are going for a walk.", EASY], target="C2")
    assert [(each["note"], each["passed"]) for each in documents] == [
        ("no words", False),
        ("not German", False),
        (None, True),
    ]


def test_a_text_that_is_no_running_prose_still_gets_its_findings():
    (document,) = lesbar.check("Bitte kommen Sie umgehend zu uns. " * 30)
    assert (document["note"], document["level"], len(document["findings"])) == ("not running prose", None, 30)


def test_a_table_has_a_row_for_each_finding_and_each_clean_document(folder, tmp_path):
    _, hard = lesbar.check(folder, out=tmp_path / "findings.csv")
    with (tmp_path / "findings.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["kind"] for row in rows] == ["", *(finding["kind"] for finding in hard["findings"])]
    (row,) = (row for row in rows if row["suggestion"] == "sofort")
    assert hard["text"][int(row["char_start"]) : int(row["char_end"])] == row["words"] == "umgehend"


def test_an_unreadable_file_stops_the_run_unless_it_is_skipped(folder):
    (folder / "c.docx").write_bytes(b"PK\x03\x04 broken")
    with pytest.raises(lesbar.LesbarError, match=r"c\.docx"):
        lesbar.check(folder)
    assert "beschädigt" in lesbar.check(folder, on_error="skip")[2]["note"]


def test_mistakes_are_named(folder):
    with pytest.raises(lesbar.LesbarError, match=r"pathlib\.Path"):
        lesbar.check("brief.docx")
    with pytest.raises(lesbar.LesbarError, match="lesbar score"):
        lesbar.check(EXAMPLES / "corpus.csv")
    with pytest.raises(lesbar.LesbarError, match=r"\.html for a page, in \.docx"):
        lesbar.check(folder, out=folder / "out.pdf")
    (folder / "c.html").write_text("<p>Gut.</p>")
    with pytest.raises(lesbar.LesbarError):
        lesbar.check(folder, out=folder / "c.html")
    assert (folder / "c.html").read_text() == "<p>Gut.</p>"
