"""Whether a sentence has a main clause, judged from what its forms can be and where they stand.

The parser cannot tell: it has seen only whole sentences, and makes one of any heading or fragment.
"""

from enum import IntEnum

import numpy as np

from lesbar.annotation import wordlists
from lesbar.annotation.arcs import after, before, continues_sentence, position
from lesbar.annotation.arrays import Groups, Indices, Labels, Mask, Values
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


# These open a dependent clause if the verb comes last, and may also open a main clause.
MAY_SUBORDINATE = (
    *("als", "bis", "da", "damit", "ehe", "seit", "seitdem", "während", "wann", "warum", "was", "wem", "wen", "wer"),
    *("weshalb", "weswegen", "wie", "wo", "wobei", "wodurch", "wofür", "womit", "wonach", "worauf", "wozu"),
)
_OBJECT_PRONOUNS = ("mich", "mir", "dich", "dir", "ihn", "ihm", "ihnen", "uns", "euch", "sich")
_NO_SUBJECT = ("den", "dem", "des", "einen", "einem", "im", "am", "zum", "zur", "vom", "beim", "ins")
_WITHOUT_ICH = dictionary.FINITE & ~slots("Person=1", "Number=Sing") & ~slots("Mood=Sub", "Tense=Pres")
_WITHOUT_ICH |= slots("Mood=Ind", "Person=3")


@derived
def readings(t: Tokens) -> Values:
    """Of each token in lower case."""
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
    telling = is_word(t) | t.form.search("^[.!?…:;,{}]") | ~continues_sentence(t)
    return t.form[t.sentences.max(position(t), telling).astype(np.intp)].compact()


def _verbs(t: Tokens) -> tuple[Mask, Mask]:
    """The words that may be verbs where they stand, and those of them that may be finite."""
    can_be, is_first = readings(t), position(t) == first_words(t)[t.sentences.index]
    pronoun, auxiliary = lower(t).isin(*wordlists.SUBJECT_PRONOUNS), lower(t).isin(*wordlists.AUXILIARY_FORMS)
    noun = is_word(t) & ~is_small(t) & ~pronoun & ~is_first
    attribute = (can_be & dictionary.ATTRIBUTE != 0) & ~lower(t).isin(*wordlists.DETERMINER_FORMS)
    has_pronoun = after(t, pronoun & ~lower(t).isin("ihr")) | before(t, pronoun & ~lower(t).isin("ihr"))

    may_be_noun = t.form.lookup(dictionary.readings) & dictionary.NOUN != 0
    verb = (can_be & dictionary.VERB != 0) & (is_small(t) | is_first & (auxiliary | has_pronoun | ~may_be_noun))
    verb &= (
        ~lower(t).isin(*wordlists.SELDOM_VERBS - {"sein"})
        | after(t, lower(t).isin("ich"))
        | before(t, pronoun | t.form.isin(","))
    )
    verb &= ~(attribute & before(t, noun | attribute)) | has_pronoun | after(t, noun)  # "die beantragte Leistung"
    finite = (can_be & _WITHOUT_ICH != 0) | has_pronoun & (can_be & dictionary.FINITE != 0) | auxiliary
    finite |= is_first & (can_be & dictionary.IMPERATIVE != 0) & (can_be & ~dictionary.VERB == 0)
    finite &= verb & ~(after(t, t.form.isin("zu")) & (can_be & dictionary.INFINITIVE != 0))
    return finite | verb & (can_be & ~dictionary.FINITE & ~dictionary.IMPERATIVE & dictionary.VERB != 0), finite


@derived
def shapes(t: Tokens) -> Values:
    """The `Shape` of each sentence."""
    opens = ~continues_sentence(t) | after(t, t.form.isin(",", ";", ":", "–", "—", "(", ")"))
    parts = Groups(np.cumsum(opens) - 1, int(opens.sum()))
    word, can_be, (verb, finite) = is_word(t), readings(t), _verbs(t)

    def among(*forms: str) -> Mask:
        return lower(t).isin(*forms)

    def in_part(tokens: Mask) -> Mask:
        return parts.count(tokens) > 0

    coordinator, preposition = among("und", "oder", "sowie"), among(*wordlists.PREPOSITIONS)
    counted = word & ~(among(*wordlists.COORDINATORS) & opens)
    place = np.cumsum(counted) - np.append(0, np.cumsum(parts.count(counted)))[parts.index] - 1
    first, subject = counted & (place == 0), among(*wordlists.SUBJECT_PRONOUNS)
    auxiliary = among(*wordlists.AUXILIARY_FORMS)
    may_be_infinite = can_be & (dictionary.INFINITIVE | dictionary.PARTICIPLE) != 0

    # A finite verb that is not among the verbs at the end of its clause is that of a main clause.
    inner = finite & (before(t, word & ~verb & ~coordinator) | auxiliary & before(t, verb & ~auxiliary))
    last = finite & ~inner
    is_later = in_part(opens & continues_sentence(t))
    conjunction = in_part(first & among(*wordlists.SUBORDINATORS))
    lacks_comma = in_part(inner & (before(t, subject) | after(t, verb)) & ~before(t, among("als", "wie")))

    relative = among(*wordlists.RELATIVES) & (first | after(t, first & preposition))
    in_phrase = ~is_small(t) | (can_be & dictionary.ATTRIBUTE != 0) | among("zwei", "drei", "vier", "beiden", "meisten")
    pronoun = subject | among(*_OBJECT_PRONOUNS)
    no_article = relative & before(t, word & ~verb & ~in_phrase | pronoun | among(*wordlists.DETERMINER_FORMS))
    # What precedes a last verb in a main clause is one phrase, which ends in a noun or a pronoun.
    after_phrase = after(t, in_phrase & word & ~first | first & subject)
    announces = before(t, t.form.isin(",", ":")) & (
        auxiliary | (can_be & dictionary.INFINITIVE == 0)
    )  # "Wichtig ist, dass"
    after_phrase &= ~auxiliary | announces
    in_second_place = last & (place == 1) & (~may_be_infinite | after(t, subject))
    is_main = in_part(
        in_second_place | last & after_phrase & (~may_be_infinite | announces) | last & first & is_later[parts.index]
    )
    has_opener = in_part(no_article | first & among(*MAY_SUBORDINATE)) | in_part(relative) & is_later
    lacks_subject = in_part(first & (preposition | among(*_NO_SUBJECT)) | pronoun & (place > 0))

    # A verb that the guess has missed must not make a fragment of its sentence.
    has_other_verb = in_part(is_small(t) & (can_be & dictionary.FINITE != 0) & (can_be & ~dictionary.VERB == 0))

    cases = [
        (Shape.DEPENDENT, conjunction & ~lacks_comma | has_opener & in_part(last & (place > 1)) & ~in_part(inner)),
        (Shape.VERB_FIRST, in_part(finite & first) & ~is_later),
        (Shape.MAIN, in_part(inner) | is_main & ~lacks_subject),
        (Shape.UNCLEAR, in_part(last & (after_phrase | (place == 1))) & ~lacks_subject),
        (Shape.END_OF_CLAUSE, in_part(verb & ~before(t, word))),
        (Shape.UNCLEAR, has_other_verb),
    ]
    of_parts = np.select([case for _, case in cases], [shape for shape, _ in cases], Shape.VERBLESS)
    return t.sentences[opens].max(of_parts)
