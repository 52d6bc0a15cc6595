"""Sentences that were cut up with full stops, and the sentences that their pieces make."""

import numpy as np

from lesbar.annotation import wordlists
from lesbar.annotation.arcs import continues_sentence
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german import roles
from lesbar.german.sentence_shapes import Shape, first_words, is_small, last_marks, readings, shapes
from lesbar.german.spans import selector
from lesbar.german.units import lower, whole_sentence
from lesbar.lexicon import dictionary

# Leichte Sprache adds to a sentence with a short piece that starts in one of these ways.
_ADDING = (
    "und",
    "oder",
    "aber",
    "auch",
    "also",
    "sondern",
    "nämlich",
    "nur",
    "sogar",
    "so",
    "z.b.",
    "z.",
    "beispielsweise",
)
_LONGEST_ADDITION = 15  # words
_LONGEST_REMARK = 4  # words without a verb: "Mit dem Bus."
_OFFICIAL_PREPOSITIONS = ("aufgrund", "gemäß", "hinsichtlich", "infolge", "mangels", "trotz", "wegen", "zwecks")


@derived
def _may_continue(t: Tokens) -> Mask:
    """Per sentence: whether the one before it could be the start of the same sentence."""
    role = roles.roles(t)
    in_prose = (role == roles.PROSE) & np.roll(role == roles.PROSE, 1) | ~roles.opens_line(t) & (role != roles.FRAME)
    last = np.cumsum(t.sentences.count()) - 1
    return in_prose & np.roll(t.form.isin(".", "!")[last], 1) & (np.diff(t.sentence_texts.index, prepend=-1) == 0)


@derived
def is_fragment(t: Tokens) -> Mask:
    """Per sentence. A piece that could also be a remark or an instruction is one only next to a sure one."""
    shape, first, words = shapes(t), first_words(t), t.sentences.count(is_word(t))

    def starts_with(*forms: str) -> Mask:
        return lower(t).isin(*forms)[first]

    def has(tokens: Mask) -> Mask:
        return t.sentences.count(tokens) > 0

    second = np.minimum(first + 1, len(t) - 1)
    is_command = t.form.isin("Sie")[second] & ~starts_with(*wordlists.AUXILIARY_FORMS)
    is_command |= readings(t)[first] & dictionary.IMPERATIVE != 0
    is_inverted = (shape == Shape.VERB_FIRST) & ~is_command
    adds = starts_with(*_ADDING) | starts_with("zum", "vor") & t.form.isin("Beispiel", "allem")[second]
    is_german = ~has(is_small(t) & (readings(t) == 0))
    in_body = (roles.roles(t) == roles.PROSE) | ~roles.opens_line(t) & (roles.roles(t) != roles.FRAME)
    piece = ((shape <= Shape.DEPENDENT) | is_inverted) & last_marks(t).isin(".", "!") & is_german & in_body
    piece &= (
        ~has(t.form.search('[:"„“»«]') | t.form.isin("Dank", "Glückwunsch"))
        & (words > 0)
        & ~(adds & (words <= _LONGEST_ADDITION))
    )

    is_phrase = (shape < Shape.DEPENDENT) & starts_with(*wordlists.PREPOSITIONS, *wordlists.DETERMINER_FORMS)
    stands_alone = roles.opens_line(t) & np.roll(roles.opens_line(t), -1)
    has_zu = has(t.form.isin("zu") & np.roll(readings(t) & dictionary.INFINITIVE != 0, -1))
    has_zu |= has(is_small(t) & (readings(t) & dictionary.ZU_INFINITIVE != 0))
    sure = (shape == Shape.DEPENDENT) | (shape == Shape.END_OF_CLAUSE) & has_zu
    sure |= (shape < Shape.DEPENDENT) & starts_with(*_OFFICIAL_PREPOSITIONS) & _may_continue(t)
    is_bare = is_phrase & (shape == Shape.VERBLESS) & ~stands_alone & _may_continue(t)
    sure |= is_bare & ((words > _LONGEST_REMARK) | np.roll(is_bare & piece, 1))
    sure |= is_inverted & np.roll(piece, 1) & _may_continue(t)

    # Pieces in a row stand or fall together, and after a question or a colon they are its answer.
    row = np.cumsum(~(piece & np.roll(piece, 1) & _may_continue(t)))
    answers = np.roll(last_marks(t).search("[?:]"), 1) & (np.diff(t.sentence_texts.index, prepend=-1) == 0)
    return piece & np.isin(row, row[sure & piece]) & ~np.isin(row, row[answers & (shape != Shape.VERB_FIRST)])


@selector(extent=whole_sentence)
def fragments(t: Tokens) -> Mask:
    """What stands between full stops, but is only a part of a sentence.

    Finds: Wir zahlen nicht. [Weil der Antrag fehlt.] | [Wer einen Hund hält.] [Muss ihn anmelden.] |
        Sie bekommen das Geld. [Das Ihnen zusteht.] | Das ist die Frist. [In der Sie zahlen müssen.] |
        [Wenn die Unterlagen.] [Die Sie geschickt haben.] [Nicht vollständig sind.] [Können wir nichts tun.] |
        Wir rufen an. [Um einen Termin zu finden.] | Er wird. [Wegen fehlender Mitwirkung.] [Abgelehnt.] |
        Wir brauchen den Vertrag. [Die Abrechnung.] [Den Bescheid.] | Er kam. [Mit einem Brief vom Amt.] |
        [Sollte der Antrag fehlen.] [Wird das Geld gestrichen.]
    Ignores: Wir helfen Ihnen. Und Ihren Kindern. | Es gibt viele Hilfen. Zum Beispiel bei der Arbeit im Büro. |
        Rufen Sie an. Oder wenn Sie wollen. | Warum zahlen wir nicht? Weil der Antrag fehlt. |
        Sagen Sie uns Bescheid:¶• Wenn Sie umziehen.¶• Wenn Sie heiraten. | Was Sie tun müssen¶¶Sie zahlen. |
        Der große Hund bellt. Die Kinder spielen. Das stimmt. | Wenn es regnet bleibe ich hier. |
        Zwiebeln schneiden. In die Pfanne geben. Kurz anbraten. | Das war gut. Vielen Dank. Kann ich empfehlen. |
        Damit können Sie zahlen. | Sie kommen zu uns. Mit dem Bus. | Wer kommt, gewinnt. |
        Wir gehen. In the morning we went home.
    """
    return ~continues_sentence(t) & is_fragment(t)[t.sentences.index]


@derived
def continues_previous(t: Tokens) -> Mask:
    """Per sentence: whether it and the one before it are pieces of one sentence."""
    fragment, shape = is_fragment(t), shapes(t)
    links = fragment & _may_continue(t)
    is_relative = lower(t).isin(*wordlists.RELATIVES - {"wer", "was"})[first_words(t)] & (shape == Shape.DEPENDENT)
    is_condition = lower(t).isin("wenn", "falls", "sofern", "sobald", "bevor")[first_words(t)]
    has_main_clause = False
    for number in np.flatnonzero(fragment).tolist():
        if not (links[number] and fragment[number - 1]):
            has_main_clause = bool(links[number])
        if shape[number] == Shape.VERB_FIRST:
            has_main_clause = True
        elif not is_relative[number] or not links[number]:
            # "Wenn Sie Fragen haben. Rufen Sie an.": a piece before a verb in first place starts its sentence.
            following = number + 1
            while (
                following < min(len(shape), number + 9) and fragment[following] and shape[following] < Shape.VERB_FIRST
            ):
                following += 1
            leads = following < len(shape) and shape[following] == Shape.VERB_FIRST and _may_continue(t)[following]
            if leads and (fragment[following] or not has_main_clause or is_condition[number]):
                links[number] &= not has_main_clause
                links[following], has_main_clause = True, False
    return links
