import pickle

import pytest

from lesbar import documents
from lesbar.documents import DocumentError, archive, read_bytes
from lesbar.errors import LesbarError
from tests.documents.files import docx, mail, odt, pdf, run, text_of, zipped
from tests.tables.corpora import open_corpus

HEADING = "Ihr Antrag"
PROSE = "Die Ein- und Auszahlung der Kfz-Steuer wird von der zuständigen Behörde unverzüglich geprüft."
ITEMS = ["Ihren Ausweis", "den Mietvertrag"]
CELLS = ["Gebühr", "30 Euro"]
LETTER = f"{HEADING}\n\n{PROSE}\n\n• {ITEMS[0]}\n\n• {ITEMS[1]}\n\nGebühr\t30 Euro"
LINKED = PROSE.replace("Behörde", "{}Behörde{}")


SCAN = ["q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]
HTML = f"""<html><head><title>Amt</title><style>p {{}}</style></head><body><header>Stadt</header>
<nav><a href="/">Start</a></nav><ul class="menu"><li><a href="/s">Suche</a></li></ul><!-- Notiz --><h1>{HEADING}</h1>
<p>{LINKED.format(chr(10) + '<a href="https://example.org">', "</a>").replace("ü", "&uuml;")}</p><p hidden>Geheim</p>
<ul><li>{ITEMS[0]}<li>{ITEMS[1]}</ul></body></html><table><tr><td>{CELLS[0]}<td>30&nbsp;Euro</table>
<script>alert(1)</script><footer>Impressum</footer>"""
SAVED = {
    "a.html": HTML.encode(),
    "windows.HTM": HTML.encode("cp1252"),
    "a.md": (
        f"---\ntitle: Amt\n---\n# {HEADING}\n{LINKED.format('[**', '**](https://example.org)')}\n\n```\ncode\n```\n"
        f"- {ITEMS[0]}\n- {ITEMS[1]}\n\n| {CELLS[0]} | {CELLS[1]} |\n|---|---|\n"
    ).encode(),
    "a.eml": mail("Bitte HTML einschalten.", HTML),
    "plain.eml": mail(
        f"{HEADING}\n\n{LINKED.format(chr(10), ' <https://example.org>')}\n- {ITEMS[0]}\n- {ITEMS[1]}\n\n"
        f"{CELLS[0]}\t{CELLS[1]}\n",
        charset="iso-8859-1",
        params={"format": "flowed"},
    ),
    "wrapped.eml": mail(LETTER.replace("zuständigen ", "zuständigen\n")),
    "a.docx": docx(
        f"<w:p>{run(HEADING)}<w:del><w:r><w:delText>alt</w:delText></w:r></w:del>{run('Geheim', '<w:vanish/>')}</w:p>"
        f"<w:p>{run(PROSE[:20], '<w:b/>')}<w:ins>{run(PROSE[20:])}</w:ins></w:p><w:p/>"
        + "".join(f"<w:p>{run('• ' + item)}</w:p>" for item in ITEMS)
        + "<w:tbl><w:tr>{}</w:tr></w:tbl>".format("".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in CELLS))
    ),
    "a.odt": odt(
        f"<t:tracked-changes><t:p>alt</t:p></t:tracked-changes><t:h>Ihr<t:s/>Antrag</t:h>"
        f"<t:p>{LINKED.format('<o:annotation><t:p>Notiz</t:p></o:annotation><t:a>', '</t:a>')}</t:p>"
        + "".join(f"<t:list><t:list-item><t:p>{text}</t:p></t:list-item></t:list>" for text in ITEMS)
        + "<t:table-row>{}</t:table-row>".format("".join(f"<t:table-cell><t:p>{c}</t:p></t:table-cell>" for c in CELLS))
    ),
    "a.pdf": pdf(
        [
            (70, 40, "Stadt Neustadt"),
            (70, 110, HEADING, 14),
            (70, 730, "Die Ein-"),
            (124, 730, "und Auszahlung der Kfz-"),
            (70, 742, "Steuer wird von der zuständi-"),
            (70, 810, "Seite 1 von 2"),
        ],
        [
            (70, 40, "Stadt Neustadt"),
            (70, 110, "gen Behörde unverzüglich"),
            (70, 122, "geprüft."),
            *[(70, 140, "•"), (88, 140, ITEMS[0]), (70, 152, "-"), (94, 152, ITEMS[1])],
            *[(70, 170, CELLS[0]), (180, 170, CELLS[1]), (70, 810, "Seite 2 von 2")],
        ],
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_letter_gives_the_same_text_in_every_format(name):
    assert text_of(SAVED[name], name) == LETTER


def test_word_s_fields_are_read_and_its_breaks_part_words():
    gaps = ['<w:br w:type="page"/>', '<w:br w:type="column"/>', "<w:ptab/>", "<w:cr/>", "<w:br/>"]
    words = "".join(f"<w:r>{gap}</w:r>{run(word)}" for gap, word in zip(gaps, "bcdef", strict=True))
    date = f'<w:fldSimple w:instr="DATE">{run("1. Mai")}</w:fldSimple>'
    assert text_of(docx(f"<w:p>{run('Am ')}{date}{words}</w:p>"), "a.docx") == "Am 1. Mai b c\td\ne\nf"


def test_a_text_box_follows_the_sentence_that_it_is_anchored_in():
    frame = "<t:frame><t:text-box><t:p>Eins.</t:p></t:text-box></t:frame>"
    body = f"<t:p>Das {frame}Amt <t:custom-shape><t:p>Zwei.</t:p></t:custom-shape>ist zu.</t:p>"
    assert text_of(odt(body), "a.odt") == "Das Amt ist zu.\n\nEins.\n\nZwei."


def test_footnotes_follow_the_text_and_leave_no_mark():
    word = docx(
        f'<w:p>{run("Es gilt.")}<w:r><w:footnoteReference w:id="1"/></w:r></w:p><w:p>{run("Danke.")}</w:p>',
        footnotes=f'<w:footnote w:id="1"><w:p>{run("Siehe Satzung.")}</w:p></w:footnote>',
    )
    note = "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>Siehe Satzung.</t:p></t:note-body></t:note>"
    printed = pdf(
        [(70, 110, "Es gilt."), (118, 106, "1", 6), (70, 717, "1", 5), (73, 720, "Siehe Satzung.", 8)],
        [(70, 110, "Danke.")],
    )
    saved = {"a.docx": word, "a.odt": odt(f"<t:p>Es gilt.{note}</t:p><t:p>Danke.</t:p>"), "a.pdf": printed}
    assert {name: text_of(data, name) for name, data in saved.items()} == dict.fromkeys(
        saved, "Es gilt.\n\nDanke.\n\nSiehe Satzung."
    )


def test_a_pdf_keeps_short_lines_apart_and_stretched_lines_whole():
    address = [(70, 110, "Frau Erika Muster"), (70, 122, "Lindenweg 5")]
    stretched = [(70, 150, "Wir"), (133, 150, "prüfen"), (214, 150, "Ihren"), (70, 162, "Antrag bis zum 1. Mai 2030.")]
    assert text_of(pdf(address + stretched), "a.pdf") == (
        "Frau Erika Muster\nLindenweg 5\n\nWir prüfen Ihren Antrag bis zum 1. Mai 2030."
    )


def test_a_scanned_page_among_others_is_named():
    reading = read_bytes(pdf([(70, 110, "Guten Tag.")], SCAN), "a.pdf")
    assert reading.text == "Guten Tag."
    assert [notice.sentence("de") for notice in reading.notices] == ["Nicht gelesen: gescannte Seiten (2)."]


LOCKED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
REFUSED = [
    ("a.pdf", pdf(SCAN), "scanned"),
    ("a.pdf", pdf([(70, 110, "Text")], trailer=LOCKED), "encrypted"),
    ("a.pdf", SAVED["a.pdf"][:-300], "damaged"),
    ("a.pdf", b"%%EOF", "damaged"),
    ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ("a.docx", SAVED["a.docx"][:-40], "damaged"),
    ("a.docx", docx("<w:p>"), "damaged"),
    ("a.docx", SAVED["a.odt"], "damaged"),
    ("a.docx", b"", "damaged"),
    ("a.docx", docx("<w:p><w:r><w:drawing><w:blip/></w:drawing></w:r></w:p>"), "scanned"),
    ("a.odt", odt("", "<manifest:encryption-data/>"), "encrypted"),
    ("a.odt", zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b SYSTEM "b.txt">]><a>&b;</a>'}), "damaged"),
    ("a.eml", b"Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
    ("a.eml", SAVED["a.eml"][:-200], "damaged"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSED, ids=[f"{name}-{cause}" for name, _, cause in REFUSED])
def test_a_refusal_names_the_file_and_the_cause(name, data, cause):
    with pytest.raises(DocumentError, match=f"^{name} .*{cause}") as caught:
        text_of(data, name)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.cause, str(copy)) == (cause, str(caught.value))


def test_a_document_is_too_large_as_it_is_or_unpacked(monkeypatch):
    with pytest.raises(DocumentError, match=r"too large.* tags"):
        text_of(docx("<w:p/>" * 1_600_000), "a.docx")
    monkeypatch.setattr(documents, "MAX_BYTES", 2_000_000)
    monkeypatch.setattr(archive, "MAX_XML_BYTES", 1_000_000)
    with pytest.raises(DocumentError, match=r"too large.* 2 MB"):
        text_of(b" " * 2_000_001, "a.html")
    with pytest.raises(DocumentError, match=r"too large.* 1 MB of unpacked"):
        text_of(docx("<w:p/>" * 200_000), "a.docx")


def test_a_folder_of_documents_is_a_corpus(tmp_path):
    (tmp_path / "B1").mkdir()
    for name in ("a.docx", "a.pdf"):
        (tmp_path / "B1" / name).write_bytes(SAVED[name])
    (tmp_path / "scan.pdf").write_bytes(pdf(SCAN))
    several = open_corpus([tmp_path / "B1/a.pdf", tmp_path / "B1/a.docx"])
    assert next(several.batches()).to_pydict() == {"file": ["a.pdf", "a.docx"], "text": [LETTER, LETTER]}
    with pytest.raises(LesbarError, match=r"scan\.pdf.*scanned.*--on-error skip"):
        list(open_corpus(tmp_path).batches())
    corpus = open_corpus(tmp_path, skip=True)
    (batch,) = corpus.batches()
    assert batch["file"].to_pylist() == ["B1/a.docx", "B1/a.pdf", "scan.pdf"]
    assert ["scanned" in problem for problem in corpus.problems(batch)] == [False, False, True]
