"""Documents as the commands show them."""

import io
import json
import re

import pytest

import lesbar
from lesbar.cli import main
from tests.documents.files import docx, run
from tests.documents.notice import NOTICE, PROSE
from tests.documents.office import convert, needs_libreoffice

LETTER = "Wir helfen Ihnen gern. Rufen Sie uns an."
WITH_FORMULA = docx(f"<w:p>{run(LETTER)}<w:oMath/></w:p>")


@needs_libreoffice
def test_a_notice_and_its_pdf_have_the_level_of_their_prose(tmp_path):
    (tmp_path / "notice.fodt").write_text(NOTICE, "utf-8")
    (word,) = convert([tmp_path / "notice.fodt"], "docx", tmp_path)
    (printed,) = convert([word], "pdf", tmp_path)
    prose, *documents = lesbar.check(["\n\n".join(PROSE), word, printed], jobs=1)
    for document in documents:
        assert (document["level"], document["score"]) == (prose["level"], pytest.approx(prose["score"], abs=0.05))
        roles = {document["text"][slice(*block["span"])]: block["role"] for block in document["blocks"]}
        shown = ["Mit freundlichen Grüßen", "Fehlende Unterlagen", "1. Mietvertrag", "135,50 €", PROSE[1]]
        assert [roles[each] for each in shown] == ["frame", "heading", "item", "cell", "prose"]


def test_a_form_keeps_its_level():
    form = "\n".join(f"{label}: {'_' * 60}" for label in ("Name", "Vorname", "Straße", "Ort", "Datum", "Unterschrift"))
    alone, filled = lesbar.check([PROSE[1], f"{form}\n\n{PROSE[1]}\n\n{'_' * 80}\n\n☐ ja ☒ nein"], jobs=1)
    assert filled["score"] == pytest.approx(alone["score"], abs=0.05)


def test_every_command_names_what_was_not_read(tmp_path, capfd, caplog):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.docx").write_bytes(WITH_FORMULA)
    (folder / "b.docx").write_bytes(WITH_FORMULA[:100])
    (folder / "c.txt").write_bytes("Grüße ".encode() * 5 + b"\xff")
    for _ in range(2):  # the first run's page is no letter
        assert main(["check", str(folder), "--on-error", "skip", "-j1", "-o", str(folder / "report.html")]) == 0
        first, notice, *others = capfd.readouterr().out.splitlines()
        assert ("Sprachniveau" in first, notice, len(others)) == (True, "  Nicht gelesen: Formeln.", 2)
    with pytest.raises(lesbar.LesbarError, match="page that lesbar wrote"):
        lesbar.check(folder / "report.html", jobs=1)

    lesbar.score_file(folder, tmp_path / "scores.html", on_error="skip", jobs=1)
    assert "a.docx: Not read: formulas." in caplog.text
    page = (tmp_path / "scores.html").read_text("utf-8")
    assert '["Nicht gelesen: Formeln."]' in page
    assert re.search(r'"note": ?"Die Datei ist beschädigt', page)


@pytest.mark.parametrize(
    ("data", "notices"), [(LETTER.encode(), []), (WITH_FORMULA, ["Not read: formulas."])], ids="ab"
)
def test_check_reads_standard_input(data, notices, monkeypatch, capfd):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert main(["check", "-", "--json", "--lang", "en", "-j1"]) == 0
    (document,) = json.loads(capfd.readouterr().out)["documents"]
    assert (document["text"], document["notices"]) == (LETTER, notices)
