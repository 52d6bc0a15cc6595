"""Sentences that were cut up with full stops, and the sentences that their pieces make."""

import numpy as np

from lesbar.annotation import wordlists
from lesbar.annotation.arcs import continues_sentence
from lesbar.annotation.arrays import Mask
from lesbar.annotation.readings import THIRD_PERSON
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german import roles
from lesbar.german.sentence_shapes import Shape, ends_zu_clause, first_words, is_small, last_marks, readings, shapes
from lesbar.german.spans import selector
from lesbar.german.units import lower, whole_sentence
from lesbar.lexicon.dictionary import INFINITIVE, VERB

_LONGEST_ADDITION = 15  # words in a piece with which Leichte Sprache adds to a sentence
_LONGEST_PIECE = 20  # with commas of its own
_MOST_PIECES = 8  # before the main clause
_LONGEST_REMARK = 4  # words without a verb: "Mit dem Bus."
_OFFICIAL_PREPOSITIONS = ("aufgrund", "gemäß", "hinsichtlich", "infolge", "mangels", "trotz", "wegen", "zwecks")


@derived
def _may_continue(t: Tokens) -> Mask:
    """Per sentence: whether the one before it could be the start of the same sentence."""
    role = roles.roles(t)
    in_prose = (role == roles.PROSE) & np.roll(role == roles.PROSE, 1) | ~roles.opens_line(t) & (role != roles.FRAME)
    last = np.cumsum(t.sentences.count()) - 1
    return in_prose & np.roll(t.form.isin(".", "!")[last], 1) & (np.diff(t.sentence_texts.index, prepend=-1) == 0)


def _starts_with(t: Tokens, *forms: str) -> Mask:
    return lower(t).isin(*forms)[first_words(t)]


def _second_is(t: Tokens, *forms: str) -> Mask:
    return np.roll(t.form.isin(*forms), -1)[first_words(t)]


@derived
def is_fragment(t: Tokens) -> Mask:
    """Per sentence. A piece that could also be a remark or an instruction is one only next to a sure one."""
    shape, words, role = shapes(t), t.sentences.count(is_word(t)), roles.roles(t)
    has = t.sentences.any
    is_command = _second_is(t, "Sie") & ~_starts_with(t, *wordlists.AUXILIARY_FORMS)
    is_inverted = (shape == Shape.VERB_FIRST) & (readings(t)[first_words(t)] & THIRD_PERSON != 0) & ~is_command
    # An unknown word that is no attribute may be the verb, or foreign.
    unknown = t.sentences.count(is_small(t) & (readings(t) == 0) & np.roll(is_small(t) | ~is_word(t), -1))
    announces = (shape == Shape.END_OF_CLAUSE) & np.roll(_starts_with(t, "dass", "ob", "wo", "wie", "was"), -1)
    # What could be an instruction ends a clause that a dependent one has interrupted: "..., nicht bearbeiten."
    was_interrupted = np.roll(is_inverted | (shape == Shape.DEPENDENT), 2) | np.roll(is_inverted, -1)
    is_enclosed = (shape == Shape.UNCLEAR) & np.roll(shape == Shape.DEPENDENT, 1) & was_interrupted
    piece = ((shape <= Shape.DEPENDENT) | is_inverted | is_enclosed) & last_marks(t).isin(".", "!") & (words > 0)
    piece &= (role == roles.PROSE) | ~roles.opens_line(t) & (role != roles.FRAME)
    piece &= (unknown <= (shape > Shape.VERBLESS) * words / 5) & ~(has(t.form.isin(",")) & (words > _LONGEST_PIECE))
    piece &= ~has(t.form.search('[:"„“»«]') | t.form.isin("Dank", "Glückwunsch"))
    piece &= ~announces | np.roll(piece, 1)  # "Im Plan steht. Wo man bauen darf."

    sure = (shape == Shape.DEPENDENT) | (shape == Shape.END_OF_CLAUSE) & has(ends_zu_clause(t))
    sure |= (shape < Shape.DEPENDENT) & _starts_with(t, *_OFFICIAL_PREPOSITIONS) & _may_continue(t)
    is_phrase = (shape < Shape.DEPENDENT) & _starts_with(t, *wordlists.PREPOSITIONS, *wordlists.DETERMINER_FORMS)
    is_phrase |= (shape == Shape.VERBLESS) & has(t.form.isin("und", "oder", "sowie"))  # the end of an enumeration
    is_phrase &= _may_continue(t) & ~(roles.opens_line(t) & np.roll(roles.opens_line(t), -1))
    is_participle_or_finite = (readings(t) & VERB != 0) & (readings(t) & INFINITIVE == 0) & np.roll(~is_word(t), -1)
    sure |= is_phrase & (shape == Shape.END_OF_CLAUSE) & has(is_participle_or_finite) & (words > _LONGEST_REMARK)
    is_bare = is_phrase & (shape == Shape.VERBLESS)
    sure |= is_bare & ((words > _LONGEST_REMARK) | np.roll(is_bare & piece, 1))
    # Speech drops the first word, as in "Kann ich empfehlen.", but not the first clause.
    is_speech = has(lower(t).isin("ich", "du", "wir", "man", "ihr")) | (words <= _LONGEST_REMARK)
    sure |= is_inverted & last_marks(t).isin(".") & (~is_speech | np.roll(piece, 1) & _may_continue(t))
    adds = _starts_with(t, *wordlists.ADDITIONS) | _starts_with(t, "zum", "vor") & _second_is(t, "Beispiel", "allem")
    sure &= ~adds | (words > _LONGEST_ADDITION)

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
    fragment, may_continue = is_fragment(t), np.append(_may_continue(t), False)
    opens_with_verb = shapes(t) == Shape.VERB_FIRST
    resumes = np.append(opens_with_verb | _starts_with(t, "so") & (shapes(t) == Shape.MAIN), False) & may_continue
    is_relative = _starts_with(t, *wordlists.RELATIVES - {"wer", "was"}) & (shapes(t) == Shape.DEPENDENT)
    is_condition = _starts_with(t, "wenn", "falls", "sofern", "sobald", "bevor") | opens_with_verb
    links, is_piece = fragment & _may_continue(t), np.append(fragment, False) & may_continue
    has_main_clause, awaited = False, -1
    for number in np.flatnonzero(fragment).tolist():
        if not (links[number] and fragment[number - 1]):
            has_main_clause = bool(links[number])
        if number <= awaited or (is_relative[number] and links[number]):
            has_main_clause |= number == awaited
            continue
        # "Wenn Sie Fragen haben. Rufen Sie an.": what stands before a verb in first place starts its sentence.
        following = number + 1
        while is_piece[following] and not resumes[following] and following < number + _MOST_PIECES:
            following += 1
        if resumes[following] and (is_piece[following] or is_condition[number] or not has_main_clause):
            links[number] &= not has_main_clause
            links[following], awaited, has_main_clause = True, following, False
    return links
