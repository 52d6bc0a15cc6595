"""Findings on how a sentence is built. They rest on the selectors that the features count."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, labelled, nearest, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.stretches import following, preceding, stretches
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.editor.advice import Finding, single_words
from lesbar.editor.listed_words import read_list
from lesbar.editor.rules import Rules
from lesbar.german import clauses, fields, infinitives, phrases, references, verbs
from lesbar.german.expressions import whole_word
from lesbar.german.spans import Spans
from lesbar.german.units import lower, sentences
from lesbar.german.word_classes import is_finite_verb, is_infinitive, is_noun, is_verb, tagged
from lesbar.german.word_formation import is_nominalisation, noun_suffix

_EMPTY_VERBS = ("erfolgen", "vornehmen", "durchführen")
_NO_DUTY = ("tun", "bieten", "sagen", "verlieren", "verdanken", "kämpfen", "leiden", "befürchten", "essen", "trinken")
_WITH_GENITIVE = ("wegen", "während", "trotz", "innerhalb", "außerhalb", "aufgrund", "anhand", "statt", "anstelle")
_NEGATIVE_WORD = (
    r"^(?:un(?!ter|ten|se?r|i|mittelbar|bedingt|verzüglich|gefähr|längst|geachtet|gar)\w{3}"
    r"|ohne$|ausgeschlossen$|auszuschließen$)"
)


def _each(kind: str, spans: Spans, numbers: Iterable[int] | None = None) -> Iterator[Finding]:
    counts = [0] * len(spans) if numbers is None else numbers
    return (Finding(kind, places, int(count)) for places, count in zip(spans.stretches(), counts, strict=True))


def _over(kind: str, spans: Spans, numbers: np.ndarray, limit: int) -> Iterator[Finding]:
    return _each(kind, spans[numbers > limit], numbers[numbers > limit])


def long_sentences(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """The lines of a letterhead or an address are no sentence."""
    found = sentences(t)
    found = found[(found.within(is_verb) > 0) | (found.within(references.is_address) == 0)]
    return _over("long_sentence", found, found.words(), rules.limits.sentence_words)


def several_statements(t: Tokens, rules: Rules) -> Iterator[Finding]:
    return _over("several_statements", sentences(t), sentences(t).within(clauses.heads_clause), 1)


def nested_clauses(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Commas and the verb's place must confirm the tree, which is often wrong in just these sentences."""
    first, last, _ = clauses.own_edges(t)
    last = last.copy()
    conjuncts = np.flatnonzero(clauses.coordinated_clauses.at(t) & ~clauses.introduced_clauses(t))
    np.maximum.at(last, nearest(t, ~labelled(t, "cj", "cd"))[conjuncts], last[conjuncts])
    mark = ~is_word(t)
    openers = np.cumsum(clauses.subordinators(t))
    whole = after(t, mark)[first] & is_verb(t)[last] & ~before(t, ~mark & ~tagged(t, "KON"))[last]
    whole &= openers[last] == openers[np.minimum(first + 1, last)]
    interrupts = clauses.centre_embedded_clauses.at(t) & before(t, mark & ~tagged(t, "$."))[last]
    deep = clauses.heads_clause(t) & (clauses.embedding_depth(t) >= 2) & ~labelled(t, "cj")
    deep &= (clauses.introduced_clauses(t) | clauses.is_infinitive_clause(t))[clauses.clause_of(t)[t.head]]
    for verb in np.flatnonzero((interrupts | deep) & whole).tolist():
        variant = "message" if interrupts[verb] else "deep"
        yield Finding("nested_clause", [(int(first[verb]), int(last[verb]))], variant=variant)


def clauses_within_clauses(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Without the tree: a whole clause between commas, while what comes before it still waits for its verb."""
    comma = t.form.isin(",")
    opens = after(t, comma) & tagged(t, "KOUS", "PRELS", "PRELAT")
    last = following(t, before(t, comma))
    waiting = opens & (following(t, is_verb(t)) == position(t))
    interrupts = after(t, after(t, waiting[preceding(t, opens)]))
    first_verb = t.sentences.min(position(t), is_verb(t))[t.sentences.index]
    resumes = before(t, before(t, is_finite_verb(t)))[last]  # "Kinder, die krank sind, bleiben"
    interrupts |= after(t, after(t, is_noun(t))) & (first_verb > position(t)) & resumes
    for first in np.flatnonzero(opens & interrupts & is_finite_verb(t)[last]).tolist():
        yield Finding("nested_clause", [(first, int(last[first]))])


def long_verb_brackets(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """The advice on "ist ... zu" and "hat ... zu" covers their brackets."""
    brackets = fields.verb_brackets(t)
    duties = np.append(infinitives.sein_zu(t).first, infinitives.haben_zu(t).first)
    # The tree is wrong if a modal has no infinitive, or if the bracket reaches over a comma to one with "zu".
    end = following(t, ~before(t, is_verb(t) | tagged(t, "PTKZU")))[brackets.last]
    sound = ~references.is_address(t)[end] & (is_infinitive(t)[end] | ~tagged(t, "VMFIN")[brackets.head])
    sound &= ~(clauses.is_zu_infinitive(t)[brackets.last] & (stretches(t)[brackets.head] != stretches(t)[end]))
    sound &= ~t.form.isin("geboren")[brackets.last]
    brackets = brackets[sound & ~np.isin(brackets.head, duties)]
    return _over("long_verb_bracket", brackets, brackets.words_between(), rules.limits.bracket_words)


def passives(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Nobody would say "wurde geboren" in the active."""
    found = verbs.passives(t)
    return _each("passive", found[~t.form.isin("geboren")[found.head]])


def duties(t: Tokens, rules: Rules) -> Iterator[Finding]:
    with_zu, with_haben = after(t, tagged(t, "PTKZU")), infinitives.haben_zu(t)
    with_haben = with_haben[~t.lemma.isin(*_NO_DUTY)[with_haben.head]]
    for kind, found in (("sein_zu", infinitives.sein_zu(t)), ("haben_zu", with_haben)):
        for finding in _each(kind, found):
            yield finding._replace(stretches=[(first - int(with_zu[first]), last) for first, last in finding.stretches])


def genitive_chains(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """One that does not begin with its noun usually holds a dative, which "der" may also be."""
    chains = phrases.genitive_chains(t)
    chains = chains[(chains.first == chains.head) & tagged(t, "NN")[chains.head]]
    return _each("genitive_chain", chains, phrases.genitive_chain_lengths(t)[chains.head] + 1)


def extended_attributes(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Directly after a noun, the words may as well belong to that noun or to the verb."""
    attributes = phrases.extended_attributes(t)
    attributes = attributes[~(after(t, is_noun(t)) | t.form.isin("des", "eines"))[attributes.first]]
    return _over("extended_attribute", attributes, attributes.words(), rules.limits.attribute_words)


def citation_chains(t: Tokens, rules: Rules) -> Iterator[Finding]:
    found = references.citations(t)
    numbers = np.where(found.within(_is_paragraph_sign) > 1, 99, references.cited_places(found))
    return _over("citation_chain", found, numbers, rules.limits.citation_numbers)


def _is_paragraph_sign(t: Tokens) -> Mask:
    return t.form.isin("§")


@derived
def _names_an_action(t: Tokens) -> Mask:
    """A nominalisation that a verb could replace, which leaves out "Wohnung" and "Zeitung"."""
    things = tuple(read_list("things")["things"])
    made_of_verb = noun_suffix(t).isin("ung") | noun_suffix(t).isin("") & is_nominalisation(t)
    made_of_verb |= tagged(t, "NN") & t.lemma.search("(?:nahme|gabe)$")
    return made_of_verb & ~t.lemma.map(lambda lemma: lemma.lower().endswith(things), bool) & ~references.is_name(t)


def nominal_style(t: Tokens, rules: Rules) -> Iterator[Finding]:
    actions = _names_an_action(t) & ~t.lemma.isin(*rules.allowed)
    by_clause = defaultdict(list)
    for noun in np.flatnonzero(actions & ~labelled(t, "cj")).tolist():
        by_clause[clauses.clause_of(t)[noun]].append(noun)
    for nouns in by_clause.values():
        if len(nouns) > max(rules.limits.nominalisations, 1):
            yield Finding("nominal_style", single_words(nouns), len(nouns))


def empty_verbs(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Nominal style with one noun: "Die Prüfung erfolgt"."""
    arguments = np.flatnonzero(tagged(t, "NN") & labelled(t, "sb", "oa") & ~references.is_name(t))
    acting = dict(zip(clauses.clause_of(t)[arguments].tolist(), arguments.tolist(), strict=True))
    for verb in np.flatnonzero(t.lemma.isin(*_EMPTY_VERBS) & is_verb(t)).tolist():
        noun = acting.get(clauses.clause_of(t)[verb])
        if noun is not None and (is_nominalisation(t)[noun] or t.lemma.at(verb) == "erfolgen"):
            yield Finding("nominal_style", sorted([(noun, noun), *whole_word(t, verb)]), variant="empty_verb")


def multiple_negations(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Negations that work on one another: within a clause, in a clause and its condition, or "nicht unmöglich"."""
    negates = clauses.negations.at(t) & ~before(t, lower(t).isin("nur", "zuletzt")) & ~lower(t).isin("weder")
    negative = after(t, negates) & lower(t).search(_NEGATIVE_WORD) & ~tagged(t, "NN", "NE")
    coordinates = np.cumsum(tagged(t, "KON", "$.") | tagged(t, "$,") & before(t, negates))
    clause = clauses.clause_of(t)
    apart = labelled(t, "cj", "rc") | clauses.clauses_with(t, lower(t).isin("weil", "da", "obwohl", "während", "als"))
    groups: list[list[int]] = []
    for word in np.flatnonzero(negates | negative).tolist():
        last = groups[-1][-1] if groups else word
        inner, outer = sorted([clause[word], clause[last]], key=lambda verb: -clauses.embedding_depth(t)[verb])
        related = inner == outer or (clause[t.head[inner]] == outer and not apart[inner])
        if groups and related and coordinates[last] == coordinates[word]:
            groups[-1].append(word)
        else:
            groups.append([word])
    return (Finding("multiple_negation", single_words(words)) for words in groups if len(words) > 1)


def genitives(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """From the article to the noun, where both are marked as genitive."""
    genitive = has_morph(t, "Case=Gen")
    articles = genitive & tagged(t, "ART", "PPOSAT", "PDAT", "PIAT") & depends_on(t, genitive & tagged(t, "NN"))
    governed = labelled(t, "ag", "og") | depends_on(t, tagged(t, "APPR") & lower(t).isin(*_WITH_GENITIVE))
    for article in np.flatnonzero(articles & (governed[t.head] | t.form.search("es$"))).tolist():
        if article < t.head[article] and not references.is_name(t)[t.head[article]]:
            yield Finding("genitive", [(article, int(t.head[article]))])


def verb_forms(t: Tokens, rules: Rules) -> Iterator[Finding]:
    """Spoken German has "möchte", and the simple past of auxiliaries and modal verbs."""
    subjunctive = is_finite_verb(t) & has_morph(t, "Mood=Sub") & ~lower(t).search("^möcht")
    past = tagged(t, "VVFIN") & has_morph(t, "Tense=Past") & ~subjunctive
    # "ich habe" and "sie sagten" look like the indicative, and nearly always are.
    subjunctive &= has_morph(t, "Person=3") | has_morph(t, "Tense=Past") | lower(t).search("^sei")
    subjunctive &= ~lower(t).search("^(?!sollt)[^äöü]{3,}ten?$") | has_morph(t, "Tense=Pres")
    for kind, found in (("subjunctive", subjunctive), ("preterite", past)):
        for verb in np.flatnonzero(found).tolist():
            yield Finding(kind, whole_word(t, verb))
