"""What web corpora are filtered by, after the Gopher rules (Rae et al. 2021). White space is never a character."""

from lesbar.annotation.arcs import position
from lesbar.features.aggregators import Aggregate, count, rate, share
from lesbar.features.declare import Family
from lesbar.german import page
from lesbar.german.spans import Selector, Spans, select
from lesbar.german.units import lower, words
from lesbar.german.word_shape import has_letter

family = Family(
    "quality",
    "Repetition, lists, menus, markup and other signs that a text is no prose. A break within a sentence ends no line.",
    source="Gopher",
)

_STOP_WORDS = ("der", "die", "das", "und", "in", "zu", "mit", "ist")


# These two are remembered, as many columns divide by them.
_all_characters = Selector(lambda t: Spans(t, position(t), value=page.characters(t)))
_word_characters = Selector(words.valued(page.characters).find)


def _share_of_characters(found: Selector) -> Aggregate:
    return rate(found.measured(lambda spans: spans.within(page.characters)), _all_characters)


for unit, every, repeated in (
    ("line", page.lines, page.repeated_lines),
    ("paragraph", page.paragraphs, page.repeated_paragraphs),
):
    family.add(f"repeated_{unit}s", f"Share of {unit}s that repeat an earlier one.", rate(repeated, every))
    family.add(
        f"repeated_{unit}_characters",
        f"Share of characters in {unit}s that repeat an earlier one.",
        _share_of_characters(repeated),
    )
for n in range(2, 5):
    family.add(
        f"top_{n}gram",
        f"Share of the words' characters in the most frequent run of {n} words; 0 if none occurs twice.",
        rate(page.top_run_words(n).valued(page.characters), _word_characters),
        length_dependent=True,
    )
for n in range(5, 11):
    family.add(
        f"repeated_{n}grams",
        f"Share of the words' characters in runs of {n} words that stood earlier in the text.",
        rate(page.repeated_words(n).valued(page.characters), _word_characters),
        length_dependent=True,
    )
for name, description, found in (
    ("bullet", "start with a bullet or a list's number", page.bullet_lines),
    ("ellipsis", "end in an ellipsis", page.ellipsis_lines),
    ("unfinished", "end in a word, without any mark", page.unfinished_lines),
):
    family.add(f"{name}_lines", f"Share of lines that {description}.", rate(found, page.lines))

family.add(
    "symbols_per_word",
    "Ellipses and hash signs (#) per word.",
    rate(select(lambda t: page.is_ellipsis(t) | t.form.isin("#")), words),
)
family.add("alphabetic_share", "Share of words with a letter.", share(has_letter, of=words))
family.add(
    "stop_words",
    f"How many of these eight words occur: {', '.join(_STOP_WORDS)}.",
    count(select(lambda t: lower(t).isin(*_STOP_WORDS)).distinct(lower)),
    log=False,
)
for name, definition, compute in (
    ("url_share", "Share of characters in web and e-mail addresses.", _share_of_characters(page.addresses)),
    ("data_share", "Share of characters in encoded data, such as base64 and hashes.", _share_of_characters(page.data)),
    ("markup_share", "Share of characters in tags, Markdown's marks and link targets.", page.markup_share),
    ("mojibake_share", 'Share of characters that are garbled ("Ã¤" for "ä") or lost (U+FFFD).', page.mojibake_share),
    ("code_per_word", "Marks of program code per word: { } < > = ; [ ] \\ _ $.", rate(page.code_marks, words)),
    (
        "menu_share",
        "Share of words in menus and tag clouds: short items in a row, none of them a sentence, that make no list.",
        rate(page.menu_words, words),
    ),
):
    family.add(name, definition, compute, source="lesbar")
