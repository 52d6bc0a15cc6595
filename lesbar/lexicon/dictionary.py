"""What a German form can be, and its lemma. Letter case matters in every look-up.

simplemma lists a million forms with one lemma each. Word classes and the verbs' paradigms are derived from that list.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lesbar.lexicon import conjugation
from lesbar.lexicon.conjugation import SLOTS, slots
from lesbar.lexicon.index import fingerprint as fingerprint
from lesbar.lexicon.index import stored
from lesbar.lexicon.word_lists import read_list
from lesbar.resources.hashing import hash_strings, positions
from lesbar.resources.home import Arrays

# A form's readings are bits: one for each of a verb's `SLOTS`, and these.
ZU_INFINITIVE, NOUN, ADJECTIVE, ATTRIBUTE, OTHER = (1 << bit for bit in range(len(SLOTS), len(SLOTS) + 5))
FINITE, IMPERATIVE = slots("VerbForm=Fin"), slots("Mood=Imp")
INFINITIVE, PARTICIPLE = slots("VerbForm=Inf"), slots("VerbForm=Part")
VERB = FINITE | IMPERATIVE | INFINITIVE | PARTICIPLE | ZU_INFINITIVE
ANY = VERB | NOUN | ADJECTIVE | ATTRIBUTE | OTHER

_PARTICLE = re.compile(
    "((?:he?r|hin|dar?|vor)?(?:ab|an|auf|aus|bei|durch|ein|über|um|unter)|fest|fort|frei|her|hin|hoch|los|mit|nach|vor"
    "|weg|weiter|wieder|zurück|zusammen|zu)(.{4,})"
)
_OLD_SHARP_S = re.compile("ss(?=t|$)")  # "mußte" until 1996
_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")
_CHUNK = 50_000  # forms hashed at once, to bound memory


def readings(forms: Sequence[str]) -> NDArray[np.int64]:
    """The bits of all that each form can be; 0 if it is not known. A Swiss spelling counts as the form with ß.

    NOUN includes names. ATTRIBUTE is an inflected adjective or participle, ADJECTIVE a bare adjective. OTHER is an
    adverb or a function word; one that is also a form of a verb ("meine", "sieben") may lack it.
    """
    return _arrays()["readings"][positions(_arrays()["forms"], hash_strings(forms))]


def can_be(forms: Sequence[str], reading: int = ANY) -> NDArray[np.bool_]:
    return readings(forms) & reading != 0


def verbs(forms: Sequence[str]) -> list[dict[str, int]]:
    """For each form, the verbs that have it, irregular ones first, and the slots that it fills in each."""
    found = _listed_verbs(forms)
    # Particles combine freely: "ausgebucht" is unlisted, but "gebucht" is not.
    splits = [
        (place, split) for place, form in enumerate(forms) if not found[place] and (split := _PARTICLE.match(form))
    ]
    for (place, split), bases in zip(splits, _listed_verbs([split[2] for _, split in splits]), strict=True):
        found[place] = {split[1] + base: filled for base, filled in bases.items()}
    return found


def _listed_verbs(forms: Sequence[str]) -> list[dict[str, int]]:
    arrays, hashes = _arrays(), hash_strings([form.replace("ß", "ss") for form in forms])
    starts, ends = (np.searchsorted(arrays["verb_forms"], hashes, side).tolist() for side in ("left", "right"))
    names, rows, filled = _verb_names(), arrays["verb_rows"].data, arrays["verb_slots"].data
    return [{names[rows[at]]: filled[at] for at in range(*span)} for span in zip(starts, ends, strict=True)]


def lemmas(forms: Sequence[str]) -> list[str]:
    """The lemma of each form, or "" if it is not listed. Letter case matters."""
    arrays = _arrays()
    rows = arrays["lemma_rows"][positions(arrays["listed_forms"], hash_strings(forms))]
    text, starts, ends = arrays["text"].data, arrays["starts"][rows].tolist(), arrays["starts"][rows + 1].tolist()
    return [str(text[start:end], "utf-8") for start, end in zip(starts, ends, strict=True)]


def are_lemmas(words: Sequence[str]) -> NDArray[np.bool_]:
    return positions(_arrays()["lemmas"], hash_strings(words)) >= 0


def infinitives(forms: Sequence[str]) -> list[str]:
    """For each form, in any letter case, the verb that it may belong to, or ""."""
    return [lemma if is_infinitive(lemma) else "" for lemma in lemmas([form.lower() for form in forms])]


def is_infinitive(lemma: str) -> bool:
    """By its shape, which a few adjectives such as "offen" share."""
    return lemma.islower() and lemma.endswith(("en", "ern", "eln", "sein", "tun"))


@cache
def _arrays() -> Arrays:
    return stored("dictionary", _build)


@cache
def _verb_names() -> list[str]:
    return _arrays()["verbs"].tobytes().decode().split()


def _build() -> Arrays:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    lemma_of = dict(DefaultDictionaryFactory(cache_max_size=0).get_dictionary("de"))
    return {**_index_of_lemmas(lemma_of), **_index_of_readings(lemma_of)}


def _index_of_lemmas(lemma_of: Mapping[str, str]) -> Arrays:
    better_lemmas = read_list("irregular_verbs")["better lemmas"]
    row_of = {lemma: row for row, lemma in enumerate(["", *better_lemmas])}
    rows = np.fromiter((row_of.setdefault(lemma, len(row_of)) for lemma in lemma_of.values()), np.int32)
    hashes = hash_strings(list(lemma_of))
    for lemma, its_forms in better_lemmas.items():
        rows[np.isin(hashes, hash_strings(its_forms.split()))] = row_of[lemma]
    order = np.argsort(hashes)
    encoded = [lemma.encode() for lemma in row_of]
    return {
        "listed_forms": hashes[order],
        "lemma_rows": np.append(rows[order], np.int32(row_of[""])),
        "lemmas": np.sort(hash_strings(list(row_of))),
        "text": np.frombuffer(b"".join(encoded), np.uint8),
        "starts": np.cumsum([0, *map(len, encoded)]),
    }


def _index_of_readings(lemma_of: Mapping[str, str]) -> Arrays:
    candidates = {lemma for lemma in lemma_of.values() if lemma.isalpha() and is_infinitive(lemma)}
    respelt = {verb.replace("ß", "ss") for verb in candidates if re.search("ß(?:ig)?e[rl]?n$", verb)}
    infinitives = sorted(candidates.difference(read_list("irregular_verbs")["no verbs"], respelt))
    paradigms = {verb: forms for verb in infinitives if (forms := conjugation.conjugate(verb, lemma_of))}
    names = sorted(paradigms, key=lambda verb: verb.removesuffix("en") + "te" in paradigms[verb])
    pairs, hashed, bits = _all_readings(lemma_of, paradigms), [], []
    while chunk := list(islice(pairs, _CHUNK)):
        chunk += [(form.replace("ß", "ss"), reading) for form, reading in chunk if "ß" in form]
        hashed.append(hash_strings([form for form, _ in chunk]))
        bits.append(np.array([reading for _, reading in chunk], np.int64))
    hashes, which = np.unique(np.concatenate(hashed), return_inverse=True)
    found = np.zeros(len(hashes) + 1, np.int64)  # the last is for unknown forms
    np.bitwise_or.at(found, which, np.concatenate(bits))
    verb_hashes = hash_strings([form.replace("ß", "ss") for verb in names for form in paradigms[verb]])
    verb_order = np.argsort(verb_hashes, kind="stable")
    return {
        "forms": hashes,
        "readings": found,
        "verbs": np.frombuffer(" ".join(names).encode(), np.uint8),
        "verb_forms": verb_hashes[verb_order],
        "verb_rows": np.repeat(np.arange(len(names), dtype=np.int32), [len(paradigms[v]) for v in names])[verb_order],
        "verb_slots": np.array([bits for verb in names for bits in paradigms[verb].values()], np.int32)[verb_order],
    }


def _all_readings(lemma_of: Mapping[str, str], paradigms: Mapping[str, dict[str, int]]) -> Iterator[tuple[str, int]]:
    stems, adjectives = set(), set()
    for verb, forms in paradigms.items():
        yield from forms.items()
        yield from ((_OLD_SHARP_S.sub("ß", form), bits) for form, bits in forms.items() if "ss" in form)
        yield verb + "d", ADJECTIVE
        stems |= {verb + "d", *(form for form, bits in forms.items() if bits & PARTICIPLE)}
    for form, lemma in lemma_of.items():
        if form.endswith("em") and form.islower() and form[:-1] + "s" in lemma_of:
            stems.add(form[:-2])
            adjectives.add(lemma)
            if form[:-2] in lemma_of:
                yield form[:-2], ADJECTIVE
    yield from ((stem + ending, ATTRIBUTE) for stem in stems for ending in _ADJECTIVE_ENDINGS)
    for form, lemma in lemma_of.items():
        if form[0].isupper() and lemma[0].isupper():
            yield form, NOUN
        elif form.islower() and lemma.islower() and lemma not in paradigms:
            yield form, OTHER if lemma not in adjectives else ADJECTIVE if form == lemma else ATTRIBUTE
