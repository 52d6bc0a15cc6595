"""Whether a sentence has a main clause, judged from what its forms can be and where they stand.

The parser cannot tell: it has seen only whole sentences, and makes one of any heading or fragment.
"""

from enum import IntEnum

import numpy as np

from lesbar.annotation import wordlists
from lesbar.annotation.arcs import after, before, continues_sentence, mask_of, position
from lesbar.annotation.arrays import Groups, Indices, Labels, Mask, Values
from lesbar.annotation.readings import THIRD_PERSON, likely_finite
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.units import lower
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots


class Shape(IntEnum):
    """A sentence has the highest of the shapes of its parts between commas."""

    VERBLESS = 0  # Wegen fehlender Mitwirkung.
    END_OF_CLAUSE = 1  # Erst später bekommen.
    DEPENDENT = 2  # Weil der Antrag fehlt.
    UNCLEAR = 3  # such as a main clause or an instruction: Kinder spielen. Antrag ausfüllen.
    VERB_FIRST = 4  # Können wir den Antrag. Rufen Sie an.
    MAIN = 5


_OBJECT_PRONOUNS = ("mich", "mir", "dich", "dir", "ihn", "ihm", "ihnen", "uns", "euch", "sich")
_NO_SUBJECT = ("den", "dem", "des", "einen", "einem", "im", "am", "zum", "zur", "vom", "beim", "ins")


@derived
def readings(t: Tokens) -> Values:
    """Of each token in lower case. "geht's" has those of "geht"."""
    return lower(t).transform(lambda form: form.removesuffix("'s").removesuffix("’s")).lookup(dictionary.readings)


@derived
def is_small(t: Tokens) -> Mask:
    return t.form.map(lambda form: form[0].islower(), bool)


@derived
def first_words(t: Tokens) -> Indices:
    """Per sentence. One without a word has its first token."""
    starts = np.flatnonzero(~continues_sentence(t))
    return np.fmax(t.sentences.min(position(t), is_word(t)), starts).astype(np.intp)


@derived
def last_marks(t: Tokens) -> Labels:
    """Per sentence: its last token, apart from quotes, brackets and emoji."""
    last = t.sentences.max(position(t), is_word(t) | t.form.search("^[.!?…:;,{}]"))
    return t.form[np.fmax(last, first_words(t)).astype(np.intp)].compact()


def _among(t: Tokens, *forms: str) -> Mask:
    return lower(t).isin(*forms)


def _can_be(t: Tokens, reading: int) -> Mask:
    return readings(t) & reading != 0


def _is_noun(t: Tokens) -> Mask:
    """By its capital. Ask this only of words within a sentence, as the first has a capital anyway."""
    return is_word(t) & ~is_small(t) & ~t.form.isin(*wordlists.POLITE_FORMS)


def _opens_phrase(t: Tokens) -> Mask:
    return _among(t, *wordlists.DETERMINER_FORMS, *wordlists.PREPOSITIONS)


def _finite_verbs(t: Tokens) -> Mask:
    """More than `likely_finite` accepts, as in doubt a sentence has its verb: "Das passierte vor Jahren"."""
    is_first = mask_of(t, first_words(t))
    candidates = _can_be(t, dictionary.FINITE | dictionary.IMPERATIVE) & ~_among(t, *wordlists.SUBORDINATORS)
    candidates &= is_small(t) | is_first & ~(_can_be(t, dictionary.ATTRIBUTE) & before(t, _is_noun(t)))
    finite = likely_finite(t, candidates, is_first) | candidates & t.form.search("['’]s$")
    is_no_attribute = before(t, _opens_phrase(t) | _among(t, ",", *wordlists.SUBJECT_PRONOUNS, *_OBJECT_PRONOUNS))
    is_no_attribute |= after(t, is_first & ~_opens_phrase(t) & ~_can_be(t, dictionary.ATTRIBUTE))
    is_rare = _among(t, *wordlists.SELDOM_VERBS) & ~(_among(t, "meinen") & ~before(t, _is_noun(t)))
    finite |= candidates & ~is_first & _can_be(t, slots("Person=3")) & ~is_rare & is_no_attribute
    return finite & ~(after(t, t.form.isin("zu")) & _can_be(t, dictionary.INFINITIVE))


def ends_zu_clause(t: Tokens) -> Mask:
    has_zu = after(t, t.form.isin("zu")) & _can_be(t, dictionary.INFINITIVE) | _can_be(t, dictionary.ZU_INFINITIVE)
    return has_zu & is_small(t) & ~before(t, is_word(t))


@derived
def shapes(t: Tokens) -> Values:
    """The `Shape` of each sentence."""
    opens = ~continues_sentence(t) | after(t, t.form.isin(",", ";", ":", "–", "—", "(", ")"))
    parts = Groups.opened_by(opens)
    has = parts.any
    word, finite, is_later = is_word(t), _finite_verbs(t), has(opens & continues_sentence(t))
    counted = word & ~(opens & (_among(t, *wordlists.COORDINATORS) | before(t, _among(t, "wenn", "weil", "dass"))))
    place = np.cumsum(counted) - np.append(0, np.cumsum(parts.count(counted)))[parts.index] - 1
    first = counted & (place == 0)
    subject, auxiliary = _among(t, *wordlists.SUBJECT_PRONOUNS), _among(t, *wordlists.AUXILIARY_FORMS)
    pronoun, preposition = subject | _among(t, *_OBJECT_PRONOUNS), _among(t, *wordlists.PREPOSITIONS)
    in_phrase = (
        word & ~is_small(t) | _can_be(t, dictionary.ATTRIBUTE) | lower(t).search("^(?:zwei|drei|vier|beiden)$|meisten$")
    )
    verb = _can_be(t, dictionary.INFINITIVE | dictionary.PARTICIPLE | dictionary.ZU_INFINITIVE) & (is_small(t) | first)
    verb = finite | verb & ~_among(t, *wordlists.SELDOM_VERBS - {"sein"})

    # A finite verb that is not among the verbs at the end of its clause is that of a main clause.
    among_verbs = verb | _among(t, "und", "oder", "sowie") | t.form.isin("zu") & before(t, verb)
    goes_on = before(t, word & ~among_verbs) | auxiliary & before(t, verb & ~auxiliary | t.form.isin("zu"))
    inner = finite & goes_on

    # A last verb is that of a main clause if one phrase precedes it, or if it announces a clause: "Wichtig ist, dass"
    follows_phrase = finite & (place > 0) & after(t, in_phrase | first) & (~auxiliary | (place == 1))
    lacks_subject = has(first & (preposition | _among(t, *_NO_SUBJECT)) | pronoun & (place > 0))
    only_finite = ~_can_be(t, dictionary.INFINITIVE | dictionary.PARTICIPLE) | after(t, subject)
    announces = auxiliary | ~_can_be(t, dictionary.INFINITIVE) | np.roll(_among(t, "dass", "ob", "wie", "was"), -2)
    is_main = has(inner | finite & before(t, t.form.isin(",", ":")) & announces) | has(finite & first) & is_later
    is_main |= has(follows_phrase & only_finite) & ~lacks_subject

    relative = _among(t, *wordlists.RELATIVES) & (first | after(t, first & preposition))
    no_article = before(t, word & ~verb & ~in_phrase | pronoun | _among(t, *wordlists.DETERMINER_FORMS))
    no_article |= _among(t, "deren", "dessen", "denen", "welche", "welcher", "welches")
    may_subordinate = (
        has(relative & no_article | first & _among(t, *wordlists.POSSIBLE_SUBORDINATORS)) | has(relative) & is_later
    )
    lacks_comma = has(inner & (before(t, subject) | after(t, verb)) & ~before(t, _among(t, "als", "wie")))
    is_dependent = has(first & _among(t, *wordlists.SUBORDINATORS)) & ~lacks_comma
    is_dependent |= may_subordinate & has(finite & (place > 1)) & ~has(inner)
    is_dependent |= has(first & _among(t, "um", "ohne", "statt", "anstatt")) & has(ends_zu_clause(t)) & ~has(inner)

    may_be_missed = is_small(t) & _can_be(t, THIRD_PERSON) & ~_among(t, *wordlists.SELDOM_VERBS)
    cases = [
        (Shape.DEPENDENT, is_dependent),
        (Shape.VERB_FIRST, has(finite & first) & ~has(inner & (auxiliary & ~first | (place == 1))) & ~is_later),
        (Shape.MAIN, is_main),
        (Shape.UNCLEAR, has(follows_phrase) & ~lacks_subject),
        (Shape.END_OF_CLAUSE, has(verb & ~before(t, word))),
        (Shape.UNCLEAR, has(may_be_missed & ~after(t, _opens_phrase(t)))),
    ]
    of_parts = np.select([case for _, case in cases], [shape for shape, _ in cases], Shape.VERBLESS)
    return t.sentences[opens].max(of_parts)
