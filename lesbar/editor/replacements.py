"""What a click puts into the text. Where it might be wrong in its sentence, the finding stays mere advice."""

from collections.abc import Callable
from functools import cache

from lesbar.annotation.arcs import after, before, has_dependent, labelled, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import following, in_segment_before, in_segment_with
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.editor.advice import Finding
from lesbar.editor.rules import Rules
from lesbar.german.clauses import introduced_clauses
from lesbar.german.patterns import has_attribute
from lesbar.german.spans import Stretch
from lesbar.german.units import lower
from lesbar.german.verbs import verbal_complements
from lesbar.german.word_classes import DETERMINERS, is_finite_verb, is_noun, is_preposition, is_verb, tagged
from lesbar.lexicon.compounds import main_joint
from lesbar.lexicon.word_lists import read_list

ADJECTIVE_ENDINGS = ("", "e", "em", "en", "er", "es")


def replacing(t: Tokens, rules: Rules, advice: Finding, plain: str | None) -> Finding:
    """The finding with these words to click, in the capitals of those that they replace; or else as it is."""
    first, last = advice.edges
    if not plain or _is_half_a_word(t)[first] or _is_half_a_word(t)[last]:
        return advice
    around = lower(t)[max(first - 4, 0) : last + 5].tolist()
    if advice.kind == "officialese" and plain.lower() in around:
        return advice  # "Ablichtung oder Kopie"
    if plain[0].isupper() and len(plain.strip(" .")) > rules.limits["word_letters"]:
        plain = split_compound(plain.strip(" ."), rules) + plain[len(plain.rstrip(" .")) :]
    written = "".join(t.written[first : last + 1].tolist())
    if written.isupper() and len(written) > 4:
        plain = plain.upper()
    elif written[0].isupper():
        plain = plain[:1].upper() + plain[1:]
    return advice._replace(suggestion=plain, applicable=True) if plain.strip(" .") else advice


def split_compound(word: str, rules: Rules) -> str:
    """The noun with the separator at its main joint; "" if that is not sure, or if a half would be marked again."""
    joint = main_joint(word)
    if joint is None or not all(3 < half <= rules.limits["word_letters"] for half in (joint, len(word) - joint)):
        return ""
    last = word[joint:]
    return word[:joint] + rules.separator + (last[0].upper() + last[1:] if rules.separator == "-" else last)


@derived
def _is_half_a_word(t: Tokens) -> Mask:
    """As in "ca.-Preise", and in "Ab- und Anschrift"."""
    hyphen = t.form.isin("-", "‐", "‑")
    glued = ~t.space & before(t, hyphen) | after(t, hyphen & ~t.space)
    return glued | is_noun(t) & after(t, after(t, t.form.search(r"\w-$")))


def _fixed(t: Tokens, place: Stretch, plain: list[str]) -> str | None:
    return plain[0] if place[0] == place[1] or not (_is_governed(t)[place[0]] or _governs(t)[place[1]]) else None


@derived
def _is_governed(t: Tokens) -> Mask:
    """As in "bis zum jetzigen Zeitpunkt"."""
    return after(t, is_preposition(t) | lower(t).isin("bis"))


@derived
def _governs(t: Tokens) -> Mask:
    """As in "in der Regel des Vereins" and "in der Regel, die hier gilt"."""
    return has_attribute(t) & ~before(t, lower(t).isin("von", "vom")) | before(t, t.form.isin(",", ":"))


def _conjunction(t: Tokens, place: Stretch, plain: list[str]) -> str | None:
    return plain[0] if _opens_clause(t)[place[0]] else None


@derived
def _opens_clause(t: Tokens) -> Mask:
    return tagged(t, "KOUS") & ~_is_governed(t) & (following(t, is_verb(t)) > position(t))


def _adverb(t: Tokens, place: Stretch, plain: list[str]) -> str | None:
    return plain[0] if _is_adverb(t)[place[0]] else None


@derived
def _is_adverb(t: Tokens) -> Mask:
    """Not an adjective with an ending, nor the participle that closes "Den Stau umgehend, fuhr sie ..."."""
    before_any_verb = position(t) < t.sentences.min(position(t), is_finite_verb(t))[t.sentences.index]
    closes = after(t, is_noun(t) | tagged(t, "ADJD", "VVPP")) & before(t, is_finite_verb(t) | t.form.isin(","))
    closes &= before_any_verb
    return ~t.form.search("e[mnrs]?$") & ~(closes & ~in_segment_before(t, tagged(t, "KOUS")))


def _adjective(t: Tokens, place: Stretch, plain: list[str]) -> str | None:
    form, lemma = lower(t).at(place[0]), t.lemma.at(place[0]).lower()
    ending = form.replace("ß", "ss").removeprefix(lemma.replace("ß", "ss"))
    if lemma == "umgehend" and not (ending and _opens_noun_phrase(t)[place[0]]):
        return None  # it may be the participle of "umgehen"
    sure = ending in ADJECTIVE_ENDINGS and not lemma.endswith(ADJECTIVE_ENDINGS[1:])
    return plain[0] + ending if sure else None


@derived
def _opens_noun_phrase(t: Tokens) -> Mask:
    return ~after(t, ~tagged(t, *DETERMINERS, "APPR", "APPRART") | t.form.isin("zu"))


def _noun(t: Tokens, place: Stretch, plain: list[str]) -> str:
    return plain[t.form.at(place[0]).endswith(("en", "s", "er", "ern"))]


def _verb(t: Tokens, place: Stretch, plain: list[str]) -> str | None:
    """Only the forms that the list gives, and the first person, which follows from the infinitive."""
    verb, (infinitive, third, participle) = place[0], plain
    form, lemma = lower(t).at(verb), t.lemma.at(verb)
    stem = lemma.removesuffix("n").removesuffix("e")
    if not is_verb(t)[verb]:
        return None
    if form in (lemma, stem + "e"):
        return infinitive if form == lemma else infinitive.removesuffix("n").removesuffix("e") + "e"
    if tagged(t, "VVPP")[verb] and verbal_complements(t)[verb] and is_verb(t)[t.head[verb]]:
        return participle
    return third if form in (stem + "t", stem + "et") and _is_surely_third_person(t)[verb] else None


@derived
def _is_surely_third_person(t: Tokens) -> Mask:
    """The participle looks the same, so the clause must agree with the tag: not "Rauchen untersagt"."""
    arguments = has_dependent(t, labelled(t, "sb") & ~lower(t).isin("ihr")) & has_dependent(t, labelled(t, "oa", "oc"))
    placed = before(t, is_word(t) | t.form.isin(",")) & after(t, is_word(t)) | introduced_clauses(t)
    return tagged(t, "VVFIN") & ~in_segment_with(t, t.tag.search("^V[AM]")) & arguments & placed


# By the headings of the list of officialese. Each gives the form of the alternative that fits, if it is sure.
REPLACERS: dict[str, Callable[[Tokens, Stretch, list[str]], str | None]] = {
    "fixed": _fixed,
    "conjunctions": _conjunction,
    "adverbs": _adverb,
    "adjectives": _adjective,
    "nouns": _noun,
    "verbs": _verb,
}


@cache
def offered_words() -> frozenset[str]:
    """The words that a click can put in. They are never marked as hard."""
    values = [value for heading in REPLACERS for value in read_list("officialese")[heading].values()]
    values += [value for section in read_list("abbreviations").values() for value in section.values() if "|" in value]
    return frozenset(" ".join(value.partition(" | ")[0] for value in values).replace(",", "").split())
