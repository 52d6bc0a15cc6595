"""Constructions in everyday sentences, through the parser."""

import pytest

import lesbar
from lesbar.german.verb_classes import takes_sein

FOUND = [
    ("clause.adverbial_per_clause", "Er kam, ohne dass es jemand merkte.", ["ohne dass es jemand merkte"]),
    ("clause.complement_per_clause", "Sie lacht, als ob nichts wäre.", []),
    ("field.verb_final_share", "Er fehlt, weil er hat Fieber.", []),
    ("field.verb_final_share", "Er fehlt, weil er kränker ist als gestern.", ["weil er kränker ist als gestern"]),
    ("field.verb_final_share", "Ich weiß, dass er hat kommen wollen.", ["dass er hat kommen wollen"]),
    ("clause.dependent", "Hallo Eva, wo wohnst du jetzt?", []),
    ("clause.w_clause_per_clause", "Weißt du, wo sie wohnt?", ["wo sie wohnt"]),
    ("clause.unintroduced_per_clause", "Ich glaube, das Amt ist zu.", ["das Amt ist zu"]),
    ("clause.unintroduced_per_clause", "Das Amt ist zu, wir gehen heim.", []),
    ("clause.verb_first_conditional_per_clause", "Fehlt der Pass, so entfällt der Anspruch.", ["Fehlt der Pass"]),
    ("clause.sein_zu_per_clause", "Der Antrag ist, soweit nötig, zu ergänzen.", ["ist ergänzen"]),
    ("clause.sein_zu_per_clause", "Es ist wichtig zu üben.", []),
    ("clause.haben_zu_per_clause", "Der Mieter hat den Schaden zu melden.", ["hat melden"]),
    ("clause.haben_zu_per_clause", "Der Mieter hat keine Lust zu putzen.", []),
    ("clause.state_passive_per_clause", "Die Tür ist geöffnet, und das Eis ist geschmolzen.", ["ist geöffnet"]),
    ("clause.future_per_finite_verb", "Ich wurde mich freuen.", []),
    ("clause.multiple_negation_per_clause", "Wir wollen kein Foto und keinen Namen.", []),
    ("phrase.extended_attribute", "Sehr geehrte Frau Kunz, der gestern gestellte Antrag fehlt.", ["gestern gestellte"]),
    ("field.bracket_share", "Sie kann, vom Zugang an gerechnet, einen Monat lang klagen.", ["kann klagen"]),
]


@pytest.mark.parametrize(("column", "text", "words"), FOUND)
def test_the_words_that_a_column_finds(column, text, words):
    assert lesbar.explain(text, column)["words"].tolist() == words


def test_a_particle_keeps_the_auxiliary_and_a_prefix_need_not():
    assert all(map(takes_sein, ["kommen", "zurückkommen", "hinunterstolpern", "verreisen"]))
    assert not any(map(takes_sein, ["bekommen", "verfolgen", "überfallen", "öffnen", "erfahren"]))
