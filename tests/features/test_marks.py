import pytest
from hypothesis import given

from lesbar.annotation.pipeline import annotate
from lesbar.editor.marks import find_marks
from tests.helpers import RESOURCES
from tests.trees import random_sentences, trees

OFFICIAL = "Die Durchführung der Prüfung der Genehmigung wird von der Stadt nach dem Eingang aller Briefe bezahlt."
LONG = "Wir kaufen " + "Brot, " * 21 + "und Tee."


def marked(text, kind):
    marks = find_marks(annotate(["", "Das ist gut.", text], RESOURCES))
    assert {mark.text for mark in marks} <= {2}
    return [[text[start:end] for start, end in mark.spans] for mark in marks if mark.kind == kind]


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        (OFFICIAL, "passive", [["wird", "bezahlt"]]),
        (OFFICIAL, "long_verb_bracket", [["wird", "bezahlt"]]),
        (OFFICIAL, "genitive_chain", [["Durchführung der Prüfung der Genehmigung"]]),
        (OFFICIAL, "nominal_style", [["Durchführung", "Prüfung", "Genehmigung"]]),
        ("Der Mann, der dort wohnt, ist alt.", "nested_clause", [["der dort wohnt"]]),
        ("Ich kenne den Mann, der dort wohnt.", "nested_clause", []),
        ("Der vom Amt geprüfte Antrag fehlt.", "extended_attribute", [["vom Amt geprüfte"]]),
        (f"Gut. {LONG}", "long_sentence", [[LONG]]),
        (LONG.replace("Brot, ", "", 1), "long_sentence", []),
        ("Der Versicherungsnachweis fehlt.", "long_compound", [["Versicherungsnachweis"]]),
        ("Der Versicherungs·nachweis fehlt.", "long_compound", []),
        ("Die Gurkenlampe brennt.", "rare_compound", [["Gurkenlampe"]]),
        ("Die  Gebu\u0308hr wird ge\u00adprüft.", "passive", [["wird", "ge\u00adprüft"]]),
    ],
)
def test_marks_point_into_the_original_text(text, kind, expected):
    assert marked(text, kind) == expected


def test_the_hardest_word():
    marks = find_marks(annotate(["Bitte senden Sie uns die Einkommensteuererklärung."], RESOURCES))
    (hardest,) = (mark for mark in marks if mark.kind == "hardest_word")
    assert hardest.spans == ((25, 49),)
    assert "24 letters, 8 syllables" in hardest.reason


def test_texts_without_words_have_no_marks():
    assert find_marks(annotate([""], RESOURCES)) == find_marks(annotate(["?!"], RESOURCES)) == []


@given(random_sentences())
def test_spans_are_in_order_and_apart(sentence):
    for mark in find_marks(trees(sentence)):
        edges = [edge for span in mark.spans for edge in span]
        assert edges == sorted(set(edges))
