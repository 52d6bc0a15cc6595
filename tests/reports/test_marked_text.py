import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.editor import marked_text
from lesbar.editor.marks import Mark
from lesbar.editor.markup import parts, passages
from lesbar.editor.scored import ScoredSentence, ScoredText
from tests.reports.samples import HOSTILE, assert_nothing_ran

NAN = math.nan
# The emoji is one character in Python and two in JavaScript.
LETTER = "\n😀 Das Amt ist zu.\n\n  Der Antrag wird vom Wohnungsamt geprüft. Danke."


def span(words):
    return LETTER.index(words), LETTER.index(words) + len(words)


SCORED = ScoredText(
    LETTER,
    "letter.txt",
    3.0,
    2.1,
    3.9,
    "",
    [
        ScoredSentence(*span("Das Amt ist zu."), 1.2, 1.0, 2.0),
        ScoredSentence(*span("Der Antrag wird vom Wohnungsamt geprüft."), 4.6, 3.7, 5.5),
        ScoredSentence(*span("Danke."), 1.0, NAN, NAN),
    ],
    [
        Mark(0, "passive", "Name the one who acts.", (span("wird"), span("geprüft"))),
        Mark(0, "rare_compound", "Use a simpler word.", (span("Wohnungsamt"),)),
        Mark(0, "nested_clause", "Move it.", (span("Wohnungsamt geprüft. Danke"),)),
    ],
)


@pytest.fixture
def written(tmp_path):
    def write(*texts, model="fast", scale=(1, 7)):
        marked_text.write(texts, tmp_path / "text.html", model=model, scale=scale)
        return tmp_path / "text.html"

    return write


@st.composite
def scored_texts(draw):
    text = draw(st.text("ab \n", min_size=1, max_size=20))
    edges = st.lists(st.integers(0, len(text)), unique=True, min_size=2, max_size=6).map(sorted)
    stretches = edges.map(lambda cuts: tuple(zip(cuts[::2], cuts[1::2], strict=False)))
    marks = draw(st.lists(st.builds(Mark, st.just(0), st.sampled_from("xy"), st.just(""), stretches), max_size=4))
    sentences = [ScoredSentence(*stretch, 1, 1, 1) for stretch in draw(stretches | st.just(()))]
    return ScoredText(text, "", 1, 1, 1, "", sentences, marks)


@given(scored_texts())
def test_every_character_appears_once_with_its_sentence_and_its_marks(scored):
    found = passages(scored)
    shown = [
        (character, passage.sentence, sorted(line.kind for line in piece.underlines for _ in line.numbers))
        for passage in found
        for piece in passage.pieces
        for character in piece.text
    ]
    assert shown == [
        (
            character,
            next((each for each in scored.sentences if each.start <= at < each.end), None),
            sorted(mark.kind for mark in scored.marks if any(start <= at < end for start, end in mark.spans)),
        )
        for at, character in enumerate(scored.text)
    ]
    assert [reason.number for passage in found for reason in passage.reasons] == list(range(len(scored.marks)))


def test_a_long_quote_keeps_whole_words_of_both_ends():
    text = "Anfang " + "mittendrin " * 20 + "Ende"
    (passage,) = passages(ScoredText(text, "", 1, 1, 1, "", [], [Mark(0, "x", "", ((0, len(text)),))]))
    assert passage.reasons[0].quote == "Anfang mittendrin mittendrin … mittendrin mittendrin Ende"


@pytest.mark.parametrize(("gap", "sentences_per_part"), [("\n", [3] * 8 + [1]), (" ", [11, 11, 3])])
def test_a_long_text_is_parted_at_line_ends_if_it_has_any(gap, sentences_per_part):
    sentences = [ScoredSentence(start, start + 999, 1, 1, 1) for start in range(0, 25_000, 1000)]
    whole = passages(ScoredText(("a" * 999 + gap) * 25, "", 1, 1, 1, "", sentences, []))
    assert [passage for part in parts(whole) for passage in part] == whole
    assert [sum(bool(passage.sentence) for passage in part) for part in parts(whole)] == sentences_per_part


def test_only_a_bundled_model_is_said_to_rate_difficulty(written):
    assert "very hard" in written(SCORED).read_text("utf-8")
    assert "very hard" not in written(SCORED, model="clarity.lesbar").read_text("utf-8")


def test_the_text_keeps_its_lines_and_harder_sentences_are_darker(visit, written):
    page = visit(written(SCORED))
    assert page.locator(".text").text_content() == page.locator(".text").inner_text() == LETTER
    colours = page.locator(".sentence").evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    lightness = [float(colour.removeprefix("oklab(").split()[0]) for colour in colours]
    assert lightness[2] > lightness[0] > lightness[1]
    assert page.locator(".chip").all_inner_texts() == ["1.2", "4.6", "1.0"]
    assert page.locator(".highest a").all_inner_texts() == ["2"]


def test_pointing_at_a_word_explains_it_and_lights_up_its_partner(visit, written):
    page = visit(written(SCORED))
    page.locator("mark", has_text="wird").hover()
    assert page.locator("#tooltip").text_content() == "PassiveName the one who acts."
    assert page.locator("mark.lit").all_inner_texts() == ["wird", "geprüft"]
    page.locator("mark[data-kind=rare_compound]").hover()
    assert page.locator("#tooltip b").all_inner_texts() == ["Rare compound", "Nested clause"]
    page.get_by_label("Nested clause").uncheck()
    page.locator("mark[data-kind=rare_compound]").hover()
    assert page.locator("#tooltip b").all_inner_texts() == ["Rare compound"]
    assert page.locator(".card li:visible span").all_inner_texts() == ["wird … geprüft", "Wohnungsamt"]


def test_the_keyboard_reaches_each_sentence_with_its_reasons(visit, written):
    page = visit(written(SCORED))
    page.locator(".sentence").first.focus()
    page.keyboard.press("Tab")
    card = page.locator(".card.chosen").inner_text()
    assert all(part in card for part in ("Sentence 2", "likely 3.7 to 5.5", "Use a simpler word."))


def test_a_text_without_a_score_says_why(visit, written):
    english = ScoredText(
        "Hello there.", "Row 1", NAN, NAN, NAN, "Not German.", [ScoredSentence(0, 12, NAN, NAN, NAN)], []
    )
    page = visit(written(english, ScoredText("", "Row 2", NAN, NAN, NAN, "Empty.", [], []), SCORED))
    assert page.locator(".score").all_inner_texts() == ["No score", "No score", "3.0"]
    assert page.locator(".remark").all_inner_texts() == ["Not German.", "Empty."]
    assert "nan" not in page.locator("main").inner_html().lower()


def test_markup_stays_text(visit, written):
    whole = (0, len(HOSTILE))
    mark = Mark(0, HOSTILE, HOSTILE, (whole,))
    hostile = ScoredText(HOSTILE, HOSTILE, 2, 1, 3, HOSTILE, [ScoredSentence(*whole, 2, 1, 3)], [mark])
    page = visit(written(hostile, model=HOSTILE), policy=False)
    page.locator("mark").hover()
    for part in ("h1", ".text", ".remark", ".card li p", "#tooltip p"):
        assert page.locator(part).text_content() == HOSTILE
    assert HOSTILE in page.locator(".note").text_content()
    assert_nothing_ran(page)


def test_half_a_surrogate_pair_is_no_error(written):
    assert "a&#55357;" in written(ScoredText("a\ud83d", "", NAN, NAN, NAN, "", [], [])).read_text("utf-8")
