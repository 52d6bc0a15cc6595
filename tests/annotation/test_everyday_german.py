from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import treebank
from lesbar.annotation.corrections.veto import tag_penalties
from lesbar.annotation.pipeline import annotate
from lesbar.annotation.tokenize import tokenize
from lesbar.features import clause
from tests.helpers import RESOURCES, example_texts

COLUMNS = ("form", "lemma", "pos", "tag", "morph", "dep", "entity")


def analyses(t):
    return list(zip(*(getattr(t, name).tolist() for name in COLUMNS), t.head - np.arange(len(t)), strict=True))


def clause_counts(texts):
    t = annotate(texts, RESOURCES, "sentence", ["syntax"])
    names = ("all", "finite", "dependent", "relative", "passive", "t_units")
    return np.array([f(t) for f in clause.family.features if f.name.removeprefix("clause.") in names]).T


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("DER ANTRAG HAT ERFOLG", "Der Antrag hat Erfolg"),
        ("Das ist NICHT die EU", "Das ist nicht die EU"),
        ("EIN EU-GESETZ MIT WIRKUNG", "Ein EU-Gesetz mit Wirkung"),
        ("Er war am MIT und bei der OPEC", "Er war am MIT und bei der OPEC"),
        ("KAPITEL XVIII", "Kapitel XVIII"),
        ("SPD CDU FDP", "SPD CDU FDP"),
    ],
)
def test_words_in_capitals_are_told_from_acronyms(text, forms):
    t = tokenize([text], RESOURCES)
    assert t.form.tolist() == forms.split()
    assert t.written.tolist() == text.split()


@pytest.mark.parametrize(
    ("form", "allowed"),
    [
        ("wüssten", {"VVFIN"}),
        ("essen", {"VVFIN", "VVINF", "NN"}),
        ("Haus", {"NN", "ADJD", "KOUS", "VVFIN"}),
        ("weil", {"KOUS"}),
        ("xqzrt", {"VVFIN", "VVINF", "VVPP", "NN", "ADJD", "KOUS"}),
    ],
)
def test_the_tags_that_a_form_allows(form, allowed):
    tags = ["VVFIN", "VVINF", "VVPP", "NN", "ADJD", "KOUS"]
    assert {tag for tag, penalty in zip(tags, tag_penalties([form], tags)[0], strict=True) if not penalty} == allowed


def test_the_parser_sees_another_spelling_but_the_tokens_keep_theirs():
    t = annotate(["Die Füsse froren, sodass die Masse ging."], RESOURCES)
    assert t.form.tolist()[1::3] == ["Füsse", "sodass", "ging"]
    assert [t.lemma.at(token) for token in (1, 4, 6)] == ["Fuß", "sodass", "Masse"]
    assert t.tag.at(4) == "KOUS"


def test_emoji_and_addresses_leave_the_analysis_of_the_words_alone():
    plain = annotate(["Wir haben den Brief gestern bekommen."], RESOURCES)
    t = annotate(["😀 Wir haben den Brief 🎉 gestern bekommen :-) https://example.org/a ."], RESOURCES, "sentence")
    words = t.form.isin(*plain.form.values)
    assert (t.tag[words].tolist(), t.dep[words].tolist()) == (plain.tag.tolist(), plain.dep.tolist())
    assert t.form[t.head[words]].tolist() == plain.form[plain.head].tolist()
    assert t.lemma[~words].tolist() == ["😀", "🎉", ":-)", "https://example.org/a"]


def test_a_hidden_token_divides_a_name():
    t = annotate(["Dort sprach Angela 😀 Merkel."], RESOURCES)
    assert t.entity.tolist()[2:5] == ["B-PER", "O", "B-PER"]


def test_a_greeting_is_parsed_apart():
    t = annotate(["Liebe Anna, ich komme morgen.", "Liebe ist alles, was zählt."], RESOURCES, "sentence")
    assert t.texts.count(t.dep.isin("ROOT")).tolist() == [2, 1]
    assert t.head[:3].max() < 3
    assert t.tag[t.form.isin("Liebe")].tolist() == ["ADJA", "NN"]


_PIECES = (
    "Liebe Hallo , . ! 😀 :-) www.example.org unter WIR WARTEN EU sodass Sie du wird vergessen Füsse die was und zu"
)


@given(st.lists(st.lists(st.sampled_from(_PIECES.split()), max_size=7).map(" ".join), min_size=2, max_size=3))
def test_a_text_has_the_same_analysis_in_any_batch(texts):
    t = annotate(texts, RESOURCES)
    assert analyses(t) == [row for text in texts for row in analyses(annotate([text], RESOURCES))]
    assert (t.sentences.index[t.head] == t.sentences.index).all()


def test_capitals_change_few_clause_counts():
    texts = example_texts()
    assert (clause_counts(texts) == clause_counts([text.upper() for text in texts])).all(axis=1).mean() >= 0.9


def test_swiss_spelling_changes_no_clause_count(data):
    sentences = pd.read_csv(data / "klexikon/sentences.csv.gz").text
    texts = sentences[sentences.str.contains("ß")].sample(500, random_state=0).tolist()
    same = clause_counts(texts) == clause_counts([text.replace("ß", "ss") for text in texts])
    assert same.all(axis=1).mean() >= 0.98


@pytest.mark.parametrize(
    ("respell", "least"),
    [
        (str, {"clause.finite": 0.987, "clause.relative": 0.93, "clause.passive": 0.97, "Konjunktiv II": 0.754}),
        (str.upper, {"clause.finite": 0.95, "clause.passive": 0.93}),
    ],
)
def test_agreement_with_the_treebank(data, respell, least):
    sentences = [replace(sentence, text=respell(sentence.text)) for sentence in treebank.read(data / treebank.TREEBANK)]
    found = treebank.counts(sentences, inflection=True)
    assert {name for name, f1 in least.items() if treebank.agreement(found[name]).f1 < f1} == set()
