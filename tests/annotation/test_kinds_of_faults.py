from collections import Counter

import pytest

import lesbar
from benchmarks import cases


def test_four_in_five_cases_of_each_kind_are_right():
    listed = [case for name in ("independent", "harder") for case in cases.read(cases.FOLDER / f"{name}.jsonl")]
    total, missed = (Counter(case["kind"] for case in some) for some in (listed, cases.misses(listed)))
    assert [kind for kind in missed if missed[kind] > 0.2 * total[kind]] == []


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("Mitzubringen sind: Pass und Foto.", "clause.sein_zu_per_clause", 1),
        ("Der Halter hat den Grund anzugeben.", "clause.haben_zu_per_clause", 1),
        ("Sie haben die Aufgabe zu lösen.", "clause.haben_zu_per_clause", 1),
        ("Ich suche eine Wohnung die einen Balkon hat.", "clause.relative", 1),
        ("Er fragte den Lehrer, welche Bücher wir brauchen.", "clause.relative", 0),
        ("Ich bin so froh, dass du kommst.", "clause.adverbial_per_clause", 0),
        ("Wir essen im Restauran. das Essen ist gut.", "sentence.count", 2),
        ("Der Plan gefiel allen. Ihrer Schwester gefiel er nicht.", "sentence.count", 2),
        ("Startseite, Produkte, Kontakt, Impressum, AGB", "quality.menu_share", 1),
        ("Wetter: www.a.example\nSport: www.b.example\nMehr: www.c.example", "quality.menu_share", 1),
        ("Mehl, Zucker, Eier, Butter", "quality.menu_share", 0),
        ("Das ist wichtig:\n• Anmeldung\n• Kontakt\n• Datenschutz\n• Termine", "quality.menu_share", 0),
    ],
)
def test_a_rule_tells_look_alikes_apart(text, column, expected):
    assert lesbar.featurize([text], [column], jobs=1, cache=False)[column].iloc[0] == expected
