"""Compounds, derivations and nominalisations, per token."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain

import numpy as np

from lesbar.annotation.arcs import after, before
from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.spans import select
from lesbar.german.word_classes import is_adjective, is_common_noun, tagged
from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.compounds import part_measures, split
from lesbar.lexicon.word_lists import read_list

NOUN_SUFFIXES, ADJECTIVE_SUFFIXES = read_list("suffixes").values()
_LONGEST_SUFFIX = max(map(len, NOUN_SUFFIXES | ADJECTIVE_SUFFIXES))
NOMINALISING_SUFFIXES = ("ung", "heit", "keit", "nis", "ion", "ität", "anz", "enz")
_UNDERIVED = frozenset(chain.from_iterable(read_list("underived").values()))
_DOUBTFUL_SUFFIX = re.compile("([ae]nz|[^stx]ion)$")
_RARE, _WELL_KNOWN = 2.8, 3.6  # Zipf
_NAME_PARTS = read_list("compound_parts")["last parts of names"]
_NAME_ENDING = f"(?:{'|'.join(_NAME_PARTS)})s?$"
_VOWEL = re.compile("[aeiouyäöü]")


@derived
def _common_nouns(t: Tokens) -> Labels:
    """The lemmas of the common nouns alone."""
    return t.lemma[is_common_noun(t)].compact()


def _spread(where: Mask, labels: Labels) -> Labels:
    """Labels of the selected tokens, as labels of all tokens: "" for the others."""
    merged = Labels.of(["", *labels.values])
    codes = np.zeros(len(where), np.intp)
    codes[where] = merged.codes[1:][labels.codes]
    return Labels(codes, merged.values)


@derived
def compound_parts(t: Tokens) -> Values:
    """The number of parts of a common noun: 1 unless it is a compound. 0 for other tokens."""
    parts = np.zeros(len(t), int)
    parts[is_common_noun(t)] = _common_nouns(t).lookup(part_measures)["parts"]
    # The lemmatiser garbles some compounds: "Fachleut".
    garbled = np.flatnonzero(parts == 1)
    garbled = garbled[~t.lemma[garbled].compact().lookup(dictionary.are_lemmas)]
    parts[garbled] = t.form[garbled].compact().lookup(part_measures)["parts"]
    # The tagger takes some rare compounds for names. A name with an article is mostly well known: "der Schwarzwald".
    is_name = tagged(t, "NE")
    has_article = after(t, tagged(t, "ART", "APPRART", "PPOSAT", "ADJA"))
    stands_alone = ~after(t, is_name | t.form.isin(*read_list("names")["titles of persons"])) & ~before(t, is_name)
    names = np.flatnonzero(is_name & (has_article | stands_alone))
    forms = t.form[names].compact()
    zipf, found = forms.lookup(frequency.zipf), forms.lookup(part_measures)["parts"]
    is_common = np.where(forms.search(_NAME_ENDING), has_article[names] & (zipf < _RARE), zipf < _WELL_KNOWN)
    parts[names] = np.where(is_common & (found > 1) & forms.map(str.isalpha, bool), found, 0)
    return parts


def compounds(t: Tokens) -> tuple[Mask, Labels]:
    """Which tokens are compound nouns, and the lemmas of these."""
    where = compound_parts(t) > 1
    return where, t.lemma[where].compact()


@lru_cache(maxsize=1 << 14)
def _suffix(word_class: str, lemma: str) -> str:
    """The longest that follows a syllable, or ""."""
    lemma, suffixes = lemma.lower(), read_list("suffixes")[word_class]
    lemma = split(lemma)[-1] if lemma.endswith("tanz") else lemma  # Volks-tanz, but Akzept-anz
    suffix = next(filter(suffixes.__contains__, (lemma[-length:] for length in range(_LONGEST_SUFFIX, 1, -1))), "")
    is_real = suffix and _VOWEL.search(lemma[: -len(suffix)]) and not lemma.endswith(tuple(suffixes[suffix].split()))
    return suffix if is_real else ""


@derived
def noun_suffix(t: Tokens) -> Labels:
    """The derivational suffix of a common noun; "" for other tokens.
    Finds: Der [Lehrer] trinkt Wasser."""
    return _spread(is_common_noun(t), _common_nouns(t).transform(partial(_suffix, "nouns")))


@derived
def adjective_suffix(t: Tokens) -> Labels:
    lemmas = t.lemma[is_adjective(t)].compact()
    return _spread(is_adjective(t), lemmas.transform(partial(_suffix, "adjectives")))


@derived
def is_nominalised_infinitive(t: Tokens) -> Mask:
    """A neuter singular noun that ends like an infinitive: "das Lesen", "beim Wandern".
    Finds: Das [Fälschen] ist verboten.
    Ignores: Ihr Zeichen lautet AZ. | Das ist der Sinn seines Daseins. | Das Mädchen kommt."""
    found = is_common_noun(t) & has_morph(t, "Gender=Neut") & has_morph(t, "Number=Sing")
    found[found] = t.lemma[found].compact().lookup(_are_infinitives)
    return found


def _are_infinitives(lemmas: Sequence[str]) -> Mask:
    """They must end in a listed verb, as the lexicon lacks many with a particle or an object: "Inkrafttreten"."""

    def possible_verbs(lemma: str) -> list[str]:
        if not lemma.endswith(("en", "ern", "eln")) or split(lemma)[-1] in _UNDERIVED:
            return []
        return [lemma[-length:] for length in range(5, max(min(len(lemma), 20), 5) + 1)]

    return _any_listed([possible_verbs(lemma.lower()) for lemma in lemmas], dictionary.INFINITIVE)


def _have_bases(lemmas: Sequence[str]) -> Mask:
    """Whether nouns with a nominalising suffix come from a verb or an adjective: not "Region" or "Bilanz"."""
    lasts = [split(lemma)[-1] for lemma in lemmas]
    bases = [[last[:-1] + "t", last[:-3] + "ieren"] if last.endswith("nz") else [] for last in lasts]
    by_suffix = np.array([not _DOUBTFUL_SUFFIX.search(last) for last in lasts], bool)
    is_underived = np.array([last in _UNDERIVED for last in lasts], bool)
    return (by_suffix | _any_listed(bases, dictionary.ADJECTIVE | dictionary.VERB)) & ~is_underived


def _any_listed(candidates: list[list[str]], reading: int) -> Mask:
    owners = Groups(np.repeat(np.arange(len(candidates)), list(map(len, candidates))), len(candidates))
    return owners.any(dictionary.can_be(list(chain.from_iterable(candidates)), reading))


@derived
def is_nominalisation(t: Tokens) -> Mask:
    """A noun made of a verb or an adjective: by a suffix such as -ung or -keit, or as an infinitive.
    Finds: Die [Toleranz] wächst.
    Ignores: Die Bastion fiel."""
    found = noun_suffix(t).isin(*NOMINALISING_SUFFIXES)
    found[found] = t.lemma[found].compact().lookup(_have_bases)
    return found | is_nominalised_infinitive(t)


compound_nouns = select(lambda t: compound_parts(t) > 1)
"""Finds: Dort steht das [Lasertestzentrum] Terra-3. | [Kindergeld] [Wohngeldantrag] [Öffnungszeiten]
Ignores: z. Hd. Herrn Sauerbier | Wir sehen Rosemarie Trockel. | Wir sehen Anna Sauerbier."""
nominalisations = select(is_nominalisation)
