import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lesbar.errors import LesbarError
from lesbar.files import opening
from tests.tables.corpora import open_corpus

ROWS = [
    ["id", "text", "note"],
    ["007", "Die Behörde prüft den Antrag, wenn er vollständig ist.", "NA"],
    ["2", 'Sie rief: "Halt!"; es kostete 5 €.\nDann ging sie „nach Hause“.', "1,50"],
    ["3", "null", ""],
    ["4", "", "leer"],
]


def spelt(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def read(folder, content, name="corpus.csv", **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    corpus = open_corpus(path, **options)
    rows = [list(row.values()) for batch in corpus.batches() for row in batch.to_pylist()]
    assert corpus.rows == len(rows)
    return [corpus.schema.names, *rows]


SAVED = {
    "clean": spelt(),
    "semicolons": spelt(delimiter=";"),
    "tabs": spelt(delimiter="\t"),
    "bars": spelt(delimiter="|"),
    "crlf": spelt(lineterminator="\r\n"),
    "doubled cr": spelt(lineterminator="\r\r\n"),
    "all quoted": spelt(quoting=csv.QUOTE_ALL),
    "space after the comma": spelt(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "bom": spelt(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "utf-16": spelt(delimiter="\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + spelt()).encode("utf-16-be"),
    "utf-16 without a mark": spelt().encode("utf-16-le"),
    "windows-1252": spelt(delimiter=";").encode("cp1252"),
    "excel's hint": "sep=;\r\n" + spelt(delimiter=";"),
    "title": "Briefe des Amts, Stand Mai\n\n" + spelt(delimiter=";"),
    "padded title": spelt([["Briefe", "", ""], ["", "", ""], *ROWS]),
    "title that says text": spelt([["Text", "", ""], *ROWS]),
    "details": spelt([["Erstellt", "2024-05-01"], ["Von", "Amt 3"], *ROWS]),
    "column groups": spelt([["", "Satz", ""], *ROWS]),
    "blank rows": spelt([[], ROWS[0], [], ROWS[1], ["", "", ""], ["  "], *ROWS[2:], [], ["", "", ""]]),
    "separator at the end": spelt([[*row, ""] for row in ROWS]),
    "no last line end": spelt().rstrip("\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, way):
    assert read(tmp_path, SAVED[way]) == ROWS


def test_gzip_and_capitals_in_the_extension(tmp_path):
    assert read(tmp_path, gzip.compress(spelt(delimiter="\t").encode("utf-16")), "CORPUS.TSV.GZ") == ROWS


@pytest.mark.parametrize("name", ["text", "inhalt"])
@pytest.mark.parametrize(
    "texts",
    [
        ["Ja, gut.", "Nein, danke.", "Doch, doch."],
        ["Er kam; sie ging, und es regnete.", "Start|Impressum", "Kurz,knapp"],
        ['"Halt", rief sie.', 'Er sagte "ja".', '"Offen bleibt es.'],
        ["Haus", "Text", "Satz"],
    ],
)
def test_a_single_column_keeps_its_unquoted_signs(tmp_path, name, texts):
    assert read(tmp_path, "\n".join([name, *texts])) == [[name], *([text] for text in texts)]


def test_a_sentence_that_starts_with_the_word_text_is_no_header(tmp_path):
    assert read(tmp_path, "text\nText, Bild und Ton\nJa, gut.\n") == [["text"], ["Text, Bild und Ton"], ["Ja, gut."]]


def test_a_value_called_text_is_no_header(tmp_path):
    rows = [["art", "inhalt"], ["bild", "Ein Foto vom neuen Rathaus."], [], ["text", "Das Amt ist heute zu."]]
    assert read(tmp_path, spelt(rows)) == [row for row in rows if row]


@pytest.mark.parametrize("title", ["", "Korpus\n\n", "# Stand: Mai\n# Quelle: Amt\n"])
def test_in_a_single_column_a_blank_line_is_an_empty_text_except_at_the_end(tmp_path, title):
    content = title + 'text\nEins.\n\n"Zwei,\nDrei."\n""\n\n\n'
    assert read(tmp_path, content) == [["text"], ["Eins."], [""], ["Zwei,\nDrei."], [""]]


def test_a_title_above_a_header_without_a_known_name(tmp_path):
    rows = [["nr", "inhalt"], ["1", "Das Amt ist heute zu."], ["2", "Morgen ist es wieder offen."]]
    assert read(tmp_path, "Aushänge\n" + spelt(rows, delimiter=";")) == rows


def test_tsv_without_quoting(tmp_path):
    rows = [["id", "text"], ["1", '"Halt", rief sie.'], ["2", '"Ja."']]
    assert read(tmp_path, "\n".join(map("\t".join, rows)), "corpus.tsv") == rows


def test_missing_and_repeated_names_lose_no_column(tmp_path):
    content = ",text,note,note,note_2,\n0,Ein Satz.,a,b,c,d\n"
    assert read(tmp_path, content) == [
        ["column_1", "text", "note", "note_3", "note_2", "column_6"],
        ["0", "Ein Satz.", "a", "b", "c", "d"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ('id,text\n1,"Zwei\nZeilen."\n2,Ja, gut.\n', r"line 4: 3 cell.*quotes around each text that contains ','"),
        ("id,text,MOS\n1,Ein Satz.,2\n2,Ein Sa", "line 3: 2 cell.*truncated"),
        ("id,text\n1,Erste Zeile\nzweite Zeile\n", "line 3: 1 cell.*line break"),
        ('id,text\n1,Ja.\n2,"Nie zu\n3,Nein.\n', "line 3: a quote opens and never closes"),
        ('id,text\n1,"Halt" rief sie.\n', "line 2: a quoted cell goes on"),
        ("Er ist da.\nSie auch.\n", "no header"),
        ("1,Das Amt ist heute zu.\n2,Morgen ist es wieder offen.\n", "no header"),
        ("text,text\nDas ist ein Satz.,Das ist noch einer.\n", "Several columns.*'text', 'text_2'"),
        (bytes(range(256)) * 4, "Save the whole file as UTF-8"),
        (b"text\n" + b"Ein Satz.\n" * 120_000 + b"Sch\xf6n.\n", "line 120,002: has bytes that are not UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fault_is_named_before_any_work(tmp_path, content, message):
    with pytest.raises(LesbarError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("shift", range(3))
def test_a_character_across_the_end_of_the_sample_stays_whole(tmp_path, shift):
    text = "x" * shift + "Schöne Grüße für 5 €€€€ " * 40_000
    assert read(tmp_path, "text\n" + text) == [["text"], [text]]


def test_batches_are_bounded_in_rows_and_bytes(tmp_path):
    path = tmp_path / "corpus.csv"
    path.write_text("text\n" + "Kurz.\n" * 1001 + "Wort " * 2_000_000 + "\nKurz.\n")
    corpus = open_corpus(path)
    batches = list(corpus.batches())
    assert [len(batch) for batch in batches] == [1000, 2, 1]
    assert len(corpus.texts(batches[1])[1]) == 10_000_000


def test_limits_name_the_line(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "FREE_BYTES", 1000)
    monkeypatch.setattr(opening, "MAX_ROW_CHARACTERS", 500)
    with pytest.raises(LesbarError, match=r"line [\d,]+: the file unpacks to more than"):
        read(tmp_path, gzip.compress(b"text\n" + b"Ja.\n" * 200_000), "corpus.csv.gz")
    with pytest.raises(LesbarError, match="line 3: longer than 500 characters"):
        read(tmp_path, "text\nJa.\n" + "Wort " * 200)


@pytest.mark.parametrize("content", [gzip.compress(spelt().encode())[:-12], spelt().encode()])
def test_broken_gzip(tmp_path, content):
    with pytest.raises(LesbarError, match="truncated"):
        read(tmp_path, content, "corpus.csv.gz")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.lists(st.text('ab ,;|\t"\n.ä', max_size=12), max_size=6), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path, texts, separator):
    rows = [["id", "text"], *([f"r{index}", text] for index, text in enumerate(texts))]
    assert read(tmp_path, spelt(rows, delimiter=separator)) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["€ 5", "20€Gebühr", "Ver\xadwal\xadtung prüft", "„Ja“", "§§ 1–3 … ±"])
def test_symbols_do_not_sway_the_encoding(tmp_path, text, encoding):
    (tmp_path / "in.txt").write_bytes(text.encode(encoding))
    corpus = open_corpus(tmp_path / "in.txt")
    assert corpus.texts(next(corpus.batches())) == [text]


@pytest.mark.parametrize(
    "content",
    ["text\nTür\n".encode() + "Tür\n".encode("cp1252"), "text\nTür\n".encode("mac_roman")],
)
def test_a_file_that_would_be_garbled_is_refused(tmp_path, content):
    (tmp_path / "in.csv").write_bytes(content)
    with pytest.raises(LesbarError, match="UTF-8"):
        open_corpus(tmp_path / "in.csv")
