"""Noun phrases, prepositional phrases and their attributes. Each rule picks the head of a phrase."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import after, before, depends_on, depth, form_matches, has_dependent, labelled, nearest
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.clauses import clause_of
from lesbar.german.spans import Extent, reaching, selector, subtree
from lesbar.german.units import lower
from lesbar.german.word_classes import DETERMINERS, is_finite_verb, is_nominal, is_noun, is_preposition, is_verb, tagged
from lesbar.lexicon.dictionary import infinitives
from lesbar.lexicon.word_lists import read_list

_INFLECTED_PARTICIPLE = re.compile(
    r"(?!verschieden|bescheiden|\w+[dt]esten$)"
    r"(\w+(?:en|er|el)d|\w+iert|(?:\w*ge|\w*(?:be|er|ent|emp|miss|unter|voll))\w{2,}(?:t|en))e[mnrs]?",
    re.IGNORECASE,
)


@selector(extent=subtree)
def noun_phrases(t: Tokens) -> Mask:
    """Finds: [Eva Maier] liebt [die Stadt Ulm]."""
    close_apposition = labelled(t, "nk") & depends_on(t, is_nominal(t))
    return is_nominal(t) & ~labelled(t, "pnc") & ~close_apposition


@derived
def _in_noun_phrase(t: Tokens) -> Mask:
    return depends_on(t, noun_phrases.at(t))


@selector()
def noun_dependents(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & is_word(t)


@selector()
def prenominal_modifiers(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & tagged(t, "ADJA", "CARD") & labelled(t, "nk") & arcs.precedes_head(t)


@selector(extent=subtree)
def postnominal_modifiers(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "ag", "pg", "mnr", "op", "app") & arcs.follows_head(t)


@selector(extent=subtree)
def genitive_attributes(t: Tokens) -> Mask:
    """They show their case, by an article or adjective or by their ending.
    Finds: Frage [der Woche] | Das ist [Annas] Buch. | Das sind Daten [Dritter]. | Das Buch, [dessen] Autor starb, ist
    gut.
    Ignores: Eva Maier Parkweg 3"""
    attributes = _in_noun_phrase(t) & labelled(t, "ag")
    marked = has_dependent(t, tagged(t, *DETERMINERS, "ADJA", "CARD")) | tagged(t, "PDAT", "PDS", "PRELAT", "PIS")
    adjectival = form_matches(t, attributes & arcs.follows_head(t) & tagged(t, "NN"), "er$")
    return attributes & marked | form_matches(t, attributes, "[sßxz'’]$") | adjectival


@selector(extent=subtree)
def prepositional_attributes(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "pg", "mnr", "op") & is_preposition(t)


@selector(extent=subtree)
def appositions(t: Tokens) -> Mask:
    """Set off by punctuation, next to their noun phrase. The lines of an address or a closing are no appositions.
    Finds: Berlin, [die Hauptstadt], wächst. | Sie liebt den Herbst ([autumn]). | Sie spricht von Gerechtigkeit ([social
    justice]). | Er wohnt in Bonn, [einer Stadt am Rhein] und arbeitet dort.
    Ignores: Wir putzen die Fenster, die Türen und das Dach. | Ich bitte Sie, Herr Kollege, um Geduld. | Wir fanden neue
    Arten, darunter Schwämme, Korallen und Krebse. | Es sind Tiere mit einem Skelett und einer Wirbelsäule, also
    Wirbeltiere. | Die Katze, ein Tiger im Kleinen jagt."""
    first, last = arcs.subtree_edges(t)
    set_off = after(t, ~is_word(t))[first] & ~before(t, is_word(t) & ~tagged(t, "KON"))[last]
    in_clause = is_finite_verb(t)[clause_of(t)]
    # Between commas, it may be the second item of a list.
    goes_on = has_dependent(t, labelled(t, "cj", "cd", "app")) | labelled(t, "cj", "app")[t.head]
    listed = after(t, tagged(t, "$,"))[first] & goes_on
    nominal = is_nominal(t) | tagged(t, "FM", "XY")
    nominal &= ~t.form.isin("Sie", "Ihnen", "du", "Du", "dich", "dir", "euch")[t.head]  # it would address the reader
    return _in_noun_phrase(t) & labelled(t, "app") & nominal & arcs.follows_head(t) & set_off & in_clause & ~listed


@selector(extent=subtree)
def clausal_attributes(t: Tokens) -> Mask:
    return _in_noun_phrase(t) & labelled(t, "rc", "oc")


@selector(extent=subtree)
def complex_noun_phrases(t: Tokens) -> Mask:
    """Finds: [Alte Leute] lesen [Bücher über Vögel]."""
    attributes = labelled(t, "ag", "pg", "mnr", "op", "rc", "app", "oc") | tagged(t, "ADJA", "CARD") & labelled(t, "nk")
    return noun_phrases.at(t) & has_dependent(t, attributes)


@selector(extent=subtree)
def prepositional_phrases(t: Tokens) -> Mask:
    return is_preposition(t) & has_dependent(t, is_nominal(t) & labelled(t, "nk"))


@selector(extent=subtree)
def complex_prepositional_phrases(t: Tokens) -> Mask:
    return is_preposition(t) & has_dependent(t, complex_noun_phrases.at(t) & labelled(t, "nk"))


@derived
def later_conjuncts(t: Tokens) -> Mask:
    """Of phrases, not of clauses.
    Ignores: Er kam und dann die Frau."""
    return labelled(t, "cj") & ~is_finite_verb(t)[_first_conjunct(t)] & ~is_finite_verb(t)


@derived
def _first_conjunct(t: Tokens) -> Indices:
    return nearest(t, ~labelled(t, "cj", "cd"))


@derived
def conjunct_counts(t: Tokens) -> Indices:
    """At the first conjunct of each coordination, how many it has; 1 elsewhere."""
    return 1 + np.bincount(_first_conjunct(t)[later_conjuncts(t)], minlength=len(t))


@selector(extent=subtree)
def coordinate_phrases(t: Tokens) -> Mask:
    """Finds: Wir kaufen [Brot und Käse].
    Ignores: Er sollte gehen und wartete."""
    return conjunct_counts(t) > 1


@selector()
def participial_attributes(t: Tokens) -> Mask:
    """The salutation "sehr geehrte" is a formula.
    Finds: Das [lachende] Kind winkt. | Der von allen [geehrte] Dichter starb.
    Ignores: Sehr geehrte Frau Müller!"""
    bare = tagged(t, "ADJA") & ~after(t, tagged(t, "ART", "PIS", "PIAT", "NE"))
    salutation = form_matches(t, bare, "(?i)^(ge|ver)ehrte")
    adjectives = np.flatnonzero(tagged(t, "ADJA") & ~salutation)
    return arcs.mask_of(t, adjectives[t.form[adjectives].compact().lookup(_are_participles)])


def _are_participles(adjectives: Sequence[str]) -> Mask:
    """Shaped like a participle, and a form of a verb: that leaves out "gerecht" and "gesamt"."""
    stems = [match[1] if (match := _INFLECTED_PARTICIPLE.fullmatch(form)) else "" for form in adjectives]
    return np.array([bool(verb) for verb in infinitives(stems)], bool)


@selector()
def gerundives(t: Tokens) -> Mask:
    """Finds: Die zu [prüfenden] Anträge fehlen. | Die [einzureichenden] Belege fehlen.
    Ignores: Er kam zu folgender Ansicht."""
    found = np.flatnonzero(form_matches(t, tagged(t, "ADJA"), "nde[mnrs]?$"))
    forms = t.form[found].compact()
    after_zu = after(t, lower(t).isin("zu") & ~is_preposition(t))[found]
    return arcs.mask_of(t, found[after_zu | forms.lookup(_have_zu_inside)])


def _have_zu_inside(adjectives: Sequence[str]) -> Mask:
    stems = [re.sub("de[mnrs]?$", "", form.lower()) for form in adjectives]
    verbs = zip(stems, infinitives(stems), strict=True)
    return np.array([bool(verb) and stem.count("zu") > verb.count("zu") for stem, verb in verbs], bool)


@derived
def _with_extension(t: Tokens) -> Extent:
    return Extent(arcs.subtree_edges(t)[0], arcs.position(t))


@selector(extent=_with_extension)
def extended_attributes(t: Tokens) -> Mask:
    """Adjectives and participles before a noun, with an object or a prepositional phrase of their own.

    For a participle, an adverb is enough, unless it is a word of degree.
    Finds: Der [gestern gestellte] Antrag fehlt. | Das ist ein [bis dahin gutes] Album. | Das ist die [den Streit
    auslösende] Frage. | Er kam mit [seit Mai bestehenden] Schulden. | Das ist ein [15 Jahre altes] Auto. | Er half dem
    [zu Unrecht verurteilten] Mann. | Er gibt seine ([nur ihm bekannte]) Zahl ein.
    Ignores: Das ist ein nicht geprüfter Antrag. | Die Wohnung muss 80 m² große sein, weil ich Platz brauche. | Der
    berühmteste dieser Tempel steht in Rom."""
    extension = arcs.precedes_head(t) & is_word(t) & ~labelled(t, "pm", "cj", "cd", "pnc", "nk")
    extension &= ~lower(t).isin(*read_list("syntax")["words of degree"])
    # Unless a word has opened the noun phrase, a preposition before an adjective seldom belongs to it.
    enclosed = after(t, tagged(t, *DETERMINERS, "CARD") | is_preposition(t))[arcs.subtree_edges(t)[0]]
    with_preposition = has_dependent(
        t, arcs.precedes_head(t) & prepositional_phrases.at(t) | extension & is_preposition(t)
    )
    with_phrase = (with_preposition | has_dependent(t, extension & is_nominal(t))) & enclosed
    with_phrase |= has_dependent(t, extension & labelled(t, "da", "og", "ams"))
    extended = tagged(t, "ADJA") & with_phrase | participial_attributes.at(t) & has_dependent(t, extension)
    return extended & arcs.later_in_sentence(t, is_noun(t)) & ~before(t, is_verb(t))


@derived
def genitive_chain_lengths(t: Tokens) -> Indices:
    """At each noun that is no genitive attribute itself, how many of them hang in a row below it."""
    return _chain_lengths(t, genitive_attributes.at(t))


@derived
def prepositional_chain_lengths(t: Tokens) -> Indices:
    """At the top of each chain, how many prepositional phrases hang in a row, each from the noun of the one before."""
    nouns = is_noun(t) & labelled(t, "nk") & depends_on(t, is_preposition(t))
    return (_chain_lengths(t, nouns | prepositional_attributes.at(t) & prepositional_phrases.at(t)) + 1) // 2


def _chain_lengths(t: Tokens, links: Mask) -> Indices:
    tops = nearest(t, ~links)[links]
    lengths = np.zeros(len(t), np.intp)
    np.maximum.at(lengths, tops, depth(t)[links] - depth(t)[tops])
    return lengths


@derived
def whole_genitive_chain(t: Tokens) -> Extent:
    links = genitive_attributes.at(t)
    return reaching(t, nearest(t, ~links)[links], arcs.position(t)[links])


@selector(extent=whole_genitive_chain)
def genitive_chains(t: Tokens) -> Mask:
    """Finds: Das ist der [Antrag des Sohnes der Frau]."""
    return genitive_chain_lengths(t) >= 2


@selector(extent=subtree)
def prepositional_chains(t: Tokens) -> Mask:
    """Finds: Er wohnt [in der Hauptstr. 5 in Ulm]."""
    return prepositional_chain_lengths(t) >= 2
