"""Expected values are model-labelled, from German orthography."""

import base64
import random
import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.annotation.normalise import OPAQUE, plain_text
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import is_word
from tests.helpers import RESOURCES


def table(*texts, unit="text"):
    return tokenize(texts, RESOURCES, unit)


def sentences(text):
    t = table(text)
    return [text[int(a) : int(b)] for a, b in zip(t.sentences.min(t.start), t.sentences.max(t.end), strict=True)]


@pytest.mark.parametrize(
    "marked",
    [
        "Stopp!| Wohin?| Keiner weiß es.| Na gut.",
        "Nehmen Sie z. B. Ihren Ausweis.| Mehr steht in § 12 Abs. 3 Satz 2 des Gesetzes.",
        "Das gilt u.a. für Dr. Berg, d. h. Ihren Arzt.| Er kommt ggf. Montag.",
        "Wir kaufen Brot, Milch usw.| Danach kochen wir.",
        "Wir kaufen Brot usw. und kochen dann.",
        "Der Laden ist zu.|Kommen Sie später.",
        "Die Burg aus dem 12. Jahrhundert öffnet am 1. April.| Gäste zahlen nichts.",
        "Sie hörte Beethovens 9. Sinfonie zum 3. Mal.",
        "Der Vertrag endete 1998.| Neue Mieter kamen nie.",
        "Lesen Sie Seite 5.| Anträge stehen dort.",
        "Er wurde 80.| Dann zog er um.",
        "Sie zahlen 2.400,75 Euro bis zum 01.03.2026.| Das ist viel.",
        "Es regierte Ludwig XIV. von Frankreich.| Ihm folgte Ludwig XV.| Er war ein Kind.",
        "John F. Kennedy aß Obst mit Vitamin C.| Es half.",
        "Das ist eine neue Art.| Forscher fanden sie nach Art. 5 der Liste.",
        "Der Weg misst 5 km.| Autos sind verboten.",
        "Er fuhr 90 km/h.| Draußen waren es 30 °C.| Regen fiel nicht.",
        "Auf Sat.1 lief „Wer da?“.| Niemand sah zu.",
        "Sie lebte in der DDR.| Reisen war schwer.",
        "„Geh weg!“, rief sie.| »Warum denn?«| Er blieb.",
        "„Wer da?“ fragte er.| (Niemand wusste es.)| Es blieb still.",
        "Das war ein großes (!) Haus … und es stand leer.",
        "Mehr auf www.beispiel.de.| Oder schreiben Sie an amt@beispiel.de.| Danke!",
        "das ist gut.| wir gehen jetzt.",
        "Ich ging heim.| dann aß ich.",
        "Hinweis|\n\nBitte senden Sie uns:|\n- den Pass|\n- zwei Fotos|\n\nVielen Dank.",
        "Geschichte|\nBerlin wurde im Mittelalter an der Spree gegründet.",
        "Was Sie tun müssen|\nSie füllen das Formular aus und schicken es uns mit der Post.",
        "So geht es|\n1. Antrag ausfüllen|\n2. Antrag abgeben",
        "# Der Titel ist fast so lang wie der Text|\nKinder lesen ihn gern und oft am Abend.",
        "Die Kirche stammt aus dem\n18. Jahrhundert und ist\nschön.",
        "Wir haben heute endlich den Antrag\nIhres Mannes geprüft.",
        "Ende.| * * * Anfang",
        "Wir sind da (Mo.–Fr., 8–16 Uhr).| Der Markt ist Di. – Sa. offen, Mo. und So. nicht.",
        "Ab 1. 3. (Montag) gilt das.| Er fährt von A nach B.| Züge gibt es keine.",
        "Wir liefern in den folg. Wochen.| Das gilt seit 1990.| Super!| freue mich schon.",
    ],
)
def test_sentences(marked):
    found = sentences(marked.replace("|", ""))
    assert found == [part.strip().lstrip("#-12. ") for part in marked.split("|")]


@pytest.mark.parametrize("width", [40, 55, 72])
def test_hard_wrapping_changes_nothing(width):
    text = (
        "Die Stadt baut im Sommer eine neue Brücke über den Fluss, weil die alte Brücke aus dem 19. Jahrhundert den "
        "Verkehr nicht mehr trägt. Anwohner können z. B. Vorschläge machen, die Frau Berg Ihnen im Rathaus erklärt."
    )
    wrapped, plain = table(textwrap.fill(text, width)), table(text)
    assert wrapped.form.tolist() == plain.form.tolist()
    assert wrapped.sentences.index.tolist() == plain.sentences.index.tolist()


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        *(
            (f"Schüler{mark}", "Schülerinnen")
            for mark in [":innen", "*innen", "_innen", "/-innen", "/innen", "(innen)"]
        ),
        ("SchülerInnen Schüler·innen", "Schülerinnen Schülerinnen"),
        ("jede:r ein*e der:die Kund:in", "jeder eine der Kundin"),
        ("km/s außen/innen", "km / s außen / innen"),
        ("Land·tag Land·Tag", "Landtag Landtag"),
        ("Land\u2011Tag Ab- und Zufahrt", "Landtag Ab- und Zufahrt"),
        ("Ge\u00adneh\u00admi\u00adgung\u200b", "Genehmigung"),
        ("Ge-\nnehmigung EU-\nRat Ab-\nund Zufahrt", "Genehmigung EU-Rat Ab- und Zufahrt"),
        (unicodedata.normalize("NFD", "Größe für Käse"), "Größe für Käse"),
        ("Au\ufb02age\u00a0 \t20\u202fEuro", "Auflage 20 Euro"),
        ("Kinder-Geld Wohn-Geld-Antrag Öffnungs-Zeiten", "Kindergeld Wohngeldantrag Öffnungszeiten"),
        ("Baden-Württemberg Karl-Marx-Allee E-Mail Hans-Peter", "Baden-Württemberg Karl-Marx-Allee E-Mail Hans-Peter"),
        ("1 200 Euro, Tel. 030 123 456", "1.200 Euro , Tel. 030 123 456"),
        ("Abs.2 Satz Nr.5 Euro 10³ m² (*1950) 3 * 4", "Abs. 2 Satz Nr. 5 Euro 10³ m² ( * 1950 ) 3 * 4"),
        ("**Kinder**geld für *alle* M&uuml;tter", "Kindergeld für alle Mütter"),
        ("Es war 1998.", "Es war 1998 ."),
        ("um 10:30 geht's, 3,5%", "um 10:30 geht's , 3,5 %"),
    ],
)
def test_forms(text, forms):
    assert table(text).form.tolist() == forms.split()


def test_offsets_point_into_the_original():
    text = "Die Ge\u00adbu\u0308hr fu\u0308r Kund:innen am 3. Mai"
    t = table(text)
    pieces = [text[start:end] for start, end in zip(t.start, t.end, strict=True)]
    assert pieces == ["Die", "Ge\u00adbu\u0308hr", "fu\u0308r", "Kund:innen", "am", "3.", "Mai"]


def test_offsets_skip_markup_and_footnotes():
    text = "Die **Ge\u00adbühr**[3] steht [im Netz](https://amt.example/a_(b)).¹ Gut"
    t = table(text)
    pieces = [text[start:end] for start, end in zip(t.start, t.end, strict=True)]
    assert pieces == ["Die", "Ge\u00adbühr", "steht", "im", "Netz", ".", "Gut"]


BLOB = base64.b64encode(random.Random(1).randbytes(30_000)).decode()


@pytest.mark.parametrize(
    "token",
    [BLOB, BLOB[:44], f"data:image/png;base64,{BLOB}", "这是一个句子" * 3000, "https://a.example/_b_", "a@b.de", ":-D"],
    ids=lambda token: token[:12],
)
def test_what_cannot_be_read_is_one_token_and_no_word(token):
    t = table(f"Hier steht {token} im Text")
    assert t.form.tolist() == ["Hier", "steht", OPAQUE, "im", "Text"]
    assert (t.written.at(2), is_word(t).sum()) == (token, 4)


def test_the_longest_words_are_no_data():
    text = "Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz Einkommensteuer/Kirchensteuer2024"
    assert OPAQUE not in table(text).form.values


def test_a_sentence_row_is_never_split():
    assert table("Halt! Wer da? Ich.", "", "Gut.", unit="sentence").sentence_texts.count().tolist() == [1, 0, 1]


def test_encoders_read_the_plain_spelling():
    assert plain_text(" Die  Kund:innen,\nim Land·tag ta\u00adgen. ") == "Die Kundinnen, im Landtag tagen."
    assert plain_text("Mehr **dazu**[1] hier: https://amt.example/geld") == "Mehr dazu hier:"


PIECES = [*"aB3.,!?„“()-•:*·\n \t\u00ad\u0308\ud800\x00😀", "z. B.", "Haus", "Die", "innen", "18", "\n\n", "1. ", "2. "]
PIECES += ["**", "[1]", "](x)", "<p>", "&amp;", "¹", ":)", "usw.", "|", "> ", "ist", "250 000", "www.a.de", "中"]
messy = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=20)


@given(st.lists(messy, max_size=4))
def test_any_text_gives_an_ordered_table_that_ignores_its_neighbours(texts):
    t = table(*texts)
    for number, text in enumerate(texts):
        own, alone = t.texts.index == number, table(text)
        assert t.form[own].tolist() == alone.form.tolist()
        assert t.sentence_texts.count()[number] == alone.sentences.size
        edges = np.column_stack([alone.start, alone.end]).ravel()
        assert (np.diff([0, *edges, len(text)]) >= 0).all()
        assert all(form and len(form.split()) == 1 for form in alone.form.values)
        assert alone.sentences.size <= 1 or alone.sentences.count(is_word(alone)).all()
