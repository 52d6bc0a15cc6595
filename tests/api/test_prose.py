"""A text has the level of its prose, whatever stands around it and however its sentences are cut."""

import random
import re
import textwrap

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.editor.rules import RULE_SETS
from lesbar.scoring.live import LiveChecker
from tests.helpers import EXAMPLES, example_texts

NOTICE = (EXAMPLES / "bescheid.txt").read_text("utf-8")
PARAGRAPHS = [part for part in NOTICE.split("\n\n") if part.endswith(".") and len(part) > 100 and part[0].isupper()]
PARAGRAPHS += [*example_texts()[20:], "Hunde sind binnen eines Monats anzumelden.", "Sie haften für jeden Schaden."]

LETTERHEADS = [
    *("Landratsamt Oberberg", "STADTWERKE NEUSTADT", "Amt für Bildung, Jugend und Sport", "Der Oberbürgermeister"),
    *("Turnverein Eintracht e. V.", "Müller & Söhne GmbH", "Abt. 3 – Ordnung und Verkehr", "Postfach 10 20 30"),
    *("Stadt Neustadt · Am Markt 1 · 12345 Neustadt", "Jobcenter Mitte | Hauptstr. 12 | 01067 Dresden"),
    *("Herrn und Frau", "Dr. med. Jan von Alten", "An die Eltern der Klasse 4b", "z. Hd. Frau Yilmaz", "Einschreiben"),
    *("Unter den Linden 7 a", "Karl-Marx-Str. 112, 3. OG", "D-80331 München", "8001 Zürich", "c/o Familie Berg"),
    *("Tel.: +49 (0)30 1234-567", "E-Mail: post@neustadt.example", "www.neustadt.example", "Az.: 32.1-0815/26"),
    *("Auskunft erteilt: Frau Weber", "Auskunft erteilt Herr Kunz, Zimmer 2.14", "Ihr Schreiben vom 3. Mai 2026"),
    *("Neustadt, den 12. März 2026", "Datum: 03.02.2026", "Sprechzeiten: Mo.–Fr. 8–12 Uhr und nach Vereinbarung"),
    *("Ihr Zeichen\tUnser Zeichen\tDatum\n–\tII/4-17\t03.02.2026", "Aktenzeichen (bitte immer angeben): 17/26"),
    *("Es schreibt Ihnen: Eva Roth", "Sie erreichen uns montags bis freitags von 8 bis 16 Uhr", "Seite 1 von 2"),
]
HEADINGS = [
    *("Begründung", "Ihr Antrag vom 3. Mai 2026", "Betreff: Festsetzung der Hundesteuer für das Jahr 2026", "HINWEISE"),
    *("Was Sie jetzt tun müssen", "So geht es weiter", "Wohngeld beantragen", "§ 3 Gebühren", "II. Sachverhalt"),
    *("2.1 Geltungsbereich", "## Kosten und Fristen", "Wichtig:", "Rechtsbehelfsbelehrung", "Beantragte Leistungen"),
]
SALUTATIONS = [
    *("Sehr geehrte Damen und Herren,", "Sehr geehrter Herr Prof. Dr. van der Berg,", "Guten Tag Eva Roth,", "Hallo!"),
    *("Liebe Eltern, liebe Schülerinnen und Schüler,", "Sehr geehrte Frau Kunz, sehr geehrter Herr Kunz!"),
    *("Sehr geehrte/r Antragsteller/in,", "Liebe Kolleg:innen,", "Sehr geehrte Frau Meier"),
]
CLOSINGS = [
    *("Mit freundlichen Grüßen", "Mit freundlichem Gruß,", "Freundliche Grüsse", "Hochachtungsvoll", "MfG"),
    *("Viele Grüße aus Neustadt!", "Vielen Dank und beste Grüße"),
]
FOOTERS = [
    *("Im Auftrag", "i. A. K. Berger", "gez. Dr. Brandt", "Ihre Stadtkasse", "Karl Berger, Sachbearbeiter"),
    *("Anlagen", "Anlage: Merkblatt.", "Bankverbindung: Sparkasse Neustadt", "IBAN DE02 1203 0000 0000 2020 51"),
    *("Volksbank eG | IBAN: DE89 3704 0044 0532 0130 00 | BIC: COBADEFFXXX", "USt-IdNr. DE 123 456 789"),
    *("Dieses Schreiben wurde maschinell erstellt und ist ohne Unterschrift gültig.", "Unterschrift ______________"),
    *("Sitz der Gesellschaft: Neustadt, eingetragen beim Amtsgericht Neustadt, HRB 1234", "Ort, Datum ............"),
]
ITEMS = [
    *("Mietvertrag", "Kopie des Personalausweises", "die letzten drei Lohnabrechnungen", "ein Foto (biometrisch)"),
    *("Nachweis über gezahlte Beiträge, falls vorhanden", "Antrag ausfüllen und unterschreiben", "2 Passbilder"),
    *("Bescheinigung, die der Arbeitgeber ausstellt", "ggf. Vollmacht", "Unterlagen einreichen", "Kontoauszüge."),
]
CELLS = [
    *("Januar", "Grundgebühr", "120,00 €", "1.234,50", "15.03.2026", "offen", "bezahlt am 3. Mai", "liegt vor", "ja"),
    *("Betrag in Euro", "fällig am", "Kosten der Unterkunft", "Nr. 4", "entfällt", "8–12 Uhr", "Total amount due"),
]


def generated_list(rng):
    marker = rng.choice(["• ", "- ", "* ", "☐ ", "{n}. ", "{c}) ", "({n}) ", "  – "])
    items = enumerate(rng.sample(ITEMS, rng.randint(2, 7)), 1)
    return rng.choice(["\n", "\n\n"]).join(marker.format(n=n, c=chr(96 + n)) + item for n, item in items)


def generated_table(rng):
    row, width = rng.choice(["{}", "{}", "| {} |"]), rng.randint(2, 5)
    between = rng.choice(["\t", "\t", "     "]) if row == "{}" else " | "
    return "\n".join(row.format(between.join(rng.sample(CELLS, width))) for _ in range(rng.choice([2, 4, 40])))


def generated_letter(rng, paragraphs):
    def some(lines, most):
        return rng.sample(lines, rng.randint(0, most))

    width, gap = rng.choice([60, 72, 80, 1000, 1000]), rng.choice(["\n", "\n\n"])
    parts = [rng.choice(["\n", gap]).join(some(LETTERHEADS, 10)), *some(HEADINGS, 1), *some(SALUTATIONS, 1)]
    for paragraph in paragraphs:
        parts += some(HEADINGS, 1) if parts[-1] not in HEADINGS else []
        parts.append(textwrap.fill(paragraph, width, break_on_hyphens=False))
        parts += [make(rng) for make in some([generated_list, generated_table], 2)]
    parts += [rng.choice(CLOSINGS), *some(FOOTERS, 5)] if rng.random() < 0.8 else []
    return gap.join(filter(None, parts))


def generated(seed, count):
    rng = random.Random(seed)
    bodies = [rng.sample(PARAGRAPHS, rng.randint(1, 2)) for _ in range(count)]
    return ["\n\n".join(body) for body in bodies], [generated_letter(rng, body) for body in bodies]


def test_frames_tables_and_lists_hardly_move_a_score():
    plain, letters = generated(0, 300)
    moved = (lesbar.score(letters).score - lesbar.score(plain).score).abs()
    assert [letter for letter, by in zip(letters, moved, strict=True) if not by <= 0.05] == []


CUT_UP = [
    "Wenn die Belege, die Sie uns gegeben haben, nicht genügen, müssen wir den Antrag, den Sie stellen, ablehnen.",
    "Wer ein Gewerbe betreibt, das Lärm verursacht, muss es, bevor er damit beginnt, bei der Behörde anzeigen.",
    "Wir fordern den Zuschuss zurück, weil Sie Einkünfte verschwiegen haben, obwohl Sie darüber belehrt wurden.",
]
THROUGH_A_LIST = (
    "Die Halter haben ihre Tiere, soweit nichts anderes bestimmt ist,\n\na) in Grünanlagen,\n\nb) auf Märkten und\n\n"
    "c) in Bussen\n\nan der Leine zu führen."
)


def cut_up(sentence):
    return re.sub(r", (\w)", lambda comma: f". {comma[1].upper()}", sentence)


@pytest.mark.parametrize("sentence", CUT_UP)
def test_full_stops_in_place_of_commas_change_no_level(sentence):
    whole, cut = lesbar.check([f"Das Amt ist zu. {each} Wir helfen gern." for each in (sentence, cut_up(sentence))])
    assert cut["score"] == pytest.approx(whole["score"])
    assert ["fragment" in {finding["kind"] for finding in each["findings"]} for each in (whole, cut)] == [False, True]


def test_a_sentence_that_runs_through_a_list_is_one():
    listed, inline = lesbar.check([THROUGH_A_LIST, re.sub(r"\n\n(\w\) )?", " ", THROUGH_A_LIST)])
    assert (len(listed["sentences"]), listed["score"]) == (1, pytest.approx(inline["score"]))
    assert [block["role"] for block in listed["blocks"]] == ["prose", "item", "item", "item", "prose"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Das heißt:\nEltern haben ein Recht auf Hilfe.", 2),
        ("Das heißt: Eltern haben ein Recht auf Hilfe.", 1),
        ("Bringen Sie mit:\n• Ihren Pass,\n• ein Foto und\n• 10 Euro.", 4),
        ("Sie müssen:\n- den Pass\n- ein Foto\nmitbringen.", 1),
        ("(1) Befreit ist, wer\n  a) studiert oder\n  b) Rente bezieht.\n(2) Das gilt ab Mai.", 2),
        ("Anlagen\n- Mietvertrag,\n- Pass.", 3),
    ],
)
def test_sentences_around_colons_and_lists(text, count):
    assert len(lesbar.check(text)[0]["sentences"]) == count


def test_all_ways_to_score_agree():
    texts = [*generated(1, 6)[1], *map(cut_up, CUT_UP), THROUGH_A_LIST, "", "Anlagen\n\n• Pass\n• Foto"]
    scores, checker = lesbar.score(texts).score, LiveChecker()
    checked, live = lesbar.check(texts), [checker.check(text, RULE_SETS["einfach"], "de") for text in texts]
    matrix = lesbar.featurize(pd.DataFrame({"text": texts}))
    for other in (
        pd.DataFrame(checked),
        pd.DataFrame(live),
        lesbar.score(matrix),
        lesbar.score(texts, features="token"),
    ):
        np.testing.assert_allclose(other.score.astype(float), scores, atol=1e-4)
    assert [each["blocks"] for each in checked] == [each["blocks"] for each in live]


def test_a_text_without_words_does_not_disturb_its_neighbours():
    text = "Wir prüfen den Antrag. Dann zahlen wir."
    scores = lesbar.score(["!!!", text]).score
    assert scores.isna().tolist() == [True, False]
    assert scores[1] == pytest.approx(lesbar.score([text]).score[0], abs=1e-4)


def test_copies_and_forms_keep_their_level():
    letter = f"Guten Tag,\n\n{PARAGRAPHS[-2]}\n\nViele Grüße\n\n"
    form = "".join(f"{label} {'_' * 70}\n\n" for label in ("Name:", "Straße", "Ort", "☐ ja ☒ nein")) + PARAGRAPHS[0]
    scores = lesbar.score([letter * 5, PARAGRAPHS[-2], form, f"{PARAGRAPHS[0]}\n" * 5, PARAGRAPHS[0]]).score.tolist()
    assert scores == pytest.approx([scores[1]] * 2 + [scores[4]] * 3)


def test_roles():
    blocks = [
        *[("frame", "Stadt Neustadt"), ("frame", "12345 Neustadt"), ("heading", "Ihr Antrag"), ("frame", "Hallo Eva,")],
        *[("prose", "wir zahlen.\nDas dauert."), ("heading", "Was wir brauchen"), ("item", "• Ihren Pass")],
        *[("cell", "Miete"), ("cell", "500 €"), ("frame", "Viele Grüße"), ("frame", "Jan Roth")],
        *[("heading", "Hinweis"), ("prose", "Gegen den Bescheid ist der Widerspruch statthaft.")],
    ]
    text = "\n\n".join(words for _, words in blocks).replace("Miete\n\n", "Miete\t")
    assert [(block["role"], text[slice(*block["span"])]) for block in lesbar.check(text)[0]["blocks"]] == blocks
