"""Constructions that hold a reader up, narrowed to the cases that punctuation and word order confirm.

A column can bear a wrong parse now and then, but an editor who is shown one stops trusting the rest.
"""

import re

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import after, before, depends_on, has_dependent, labelled, later_in_sentence, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import following, preceding, segments
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german import clauses, fields, infinitives, phrases, verbs
from lesbar.german.expressions import particle_of
from lesbar.german.references import is_address, is_code, is_name
from lesbar.german.spans import Extent, Selector, Spans, gathered, reaching, runs, selector
from lesbar.german.units import lower
from lesbar.german.word_classes import is_finite_verb, is_infinitive, is_noun, is_verb, tagged
from lesbar.lexicon.word_lists import read_list

_NO_DUTY = ("tun", "bieten", "sagen", "verlieren", "verdanken", "kämpfen", "leiden", "befürchten", "essen", "trinken")
_WITH_GENITIVE = ("wegen", "während", "trotz", "innerhalb", "außerhalb", "aufgrund", "anhand", "statt", "anstelle")


@derived
def _up_to_a_colon(t: Tokens) -> Extent:
    resumes = after(t, t.form.isin(":")) & t.form.search('^[A-ZÄÖÜ„»"]')
    return runs(t, arcs.continues_sentence(t) & ~resumes)


@selector(extent=_up_to_a_colon)
def _sentences(t: Tokens) -> Mask:
    """As a reader takes them: what begins with a capital after a colon is a new one."""
    return _up_to_a_colon(t).last > position(t)


_no_letterheads = _sentences.such_that(lambda s: (s.within(is_verb) > 0) | (s.within(is_address) == 0))
sentence_lengths = _no_letterheads.measured(Spans.words)
"""Finds: [Frage:] [Was gibt es?]"""
statement_counts = _sentences.such_that(lambda s: s.within(clauses.heads_clause) > 1).measured(
    lambda s: s.within(clauses.heads_clause)
)
"""Finds: [Wir sagen, dass Eltern Rechte haben.]
Ignores: Wir sagen:¶Eltern haben ein Recht auf Hilfe."""


@derived
def _with_conjuncts(t: Tokens) -> Extent:
    first, last, _ = clauses.own_edges(t)
    last = last.copy()
    conjuncts = np.flatnonzero(clauses.coordinated_clauses.at(t) & ~clauses.introduced_clauses(t))
    np.maximum.at(last, arcs.nearest(t, ~labelled(t, "cj", "cd"))[conjuncts], last[conjuncts])
    return Extent(first, last)


def _is_whole_clause(t: Tokens) -> Mask:
    """It stands between punctuation marks, ends in a verb and has no second opener."""
    first, last, _ = _with_conjuncts(t)
    openers = np.cumsum(clauses.subordinators(t))
    whole = after(t, ~is_word(t))[first] & is_verb(t)[last] & ~before(t, is_word(t) & ~tagged(t, "KON"))[last]
    return whole & (openers[last] == openers[np.minimum(first + 1, last)])


@selector(extent=_with_conjuncts)
def interrupting_clauses(t: Tokens) -> Mask:
    """Finds: Der Ausweis, [den Sie beantragt haben], ist fertig.
    Ignores: Der Halter hat den Hund zu melden, die Räume zu öffnen, und er muss zahlen."""
    goes_on = before(t, ~is_word(t))[_with_conjuncts(t).last]
    return clauses.centre_embedded_clauses.at(t) & goes_on & _is_whole_clause(t)


@selector(extent=_with_conjuncts)
def deep_clauses(t: Tokens) -> Mask:
    """Finds: Er sagt, dass er den Brief sucht, [den wir geschickt haben]. | Sie sagt, dass er den Spruch kennt, [den
    sie oft hörte] und den sie mag. | Wir rufen an, um zu prüfen, [wie viel Sie verdienen].
    Ignores: Der Onkel, von dem es hieß, er habe Geld, kam. | Er sagt, dass Arbeit gut ist, weil sie Freude macht, Sinn
    stiftet, Freunde bringt."""
    deep = clauses.heads_clause(t) & (clauses.embedding_depth(t) >= 2) & ~labelled(t, "cj") & _is_whole_clause(t)
    return deep & (clauses.introduced_clauses(t) | clauses.is_infinitive_clause(t))[clauses.clause_of(t)[t.head]]


@derived
def _rest_of_segment(t: Tokens) -> Extent:
    return Extent(position(t), following(t, before(t, tagged(t, "$,", "$."))))


@selector(extent=_rest_of_segment)
def clauses_between_commas(t: Tokens) -> Mask:
    """Interrupting clauses, found without the tree: what comes before them still waits for its verb.

    Finds: Er sagt, dass er, [wenn es regnet], nicht kommt. | Kinder, [die krank sind], bleiben zu Hause.
    """
    opens, last = after(t, t.form.isin(",")) & tagged(t, "KOUS", "PRELS", "PRELAT"), _rest_of_segment(t).last
    waiting = opens & (following(t, is_verb(t)) == position(t))
    interrupts = after(t, after(t, waiting[preceding(t, opens)]))
    first_verb = t.sentences.min(position(t), is_verb(t))[t.sentences.index]
    resumes = before(t, before(t, is_finite_verb(t)))[last]
    interrupts |= after(t, after(t, is_noun(t))) & (first_verb > position(t)) & resumes
    return opens & interrupts & (is_finite_verb(t) & before(t, t.form.isin(",")))[last]


def _are_sound(brackets: Spans) -> Mask:
    """The tree is wrong if a modal has no infinitive, or if the bracket reaches over a comma to one with "zu"."""
    t = brackets.t
    end = following(t, ~before(t, is_verb(t)))[brackets.last]
    sound = is_infinitive(t)[end] | ~tagged(t, "VMFIN")[brackets.head]
    sound &= ~(clauses.is_zu_infinitive(t)[brackets.last] & (segments(t)[brackets.head] != segments(t)[end]))
    duties = np.append(infinitives.sein_zu(t).first, infinitives.haben_zu(t).first)
    return sound & ~t.form.isin("geboren")[brackets.last] & ~np.isin(brackets.head, duties)


verb_brackets = fields.verb_brackets.such_that(_are_sound).measured(Spans.words_between)
"""Finds: Sie [gibt] den Brief [ab]. | Du [mußt] Rom [belagern].
Ignores: Der Brief ist morgen abzugeben. | Er wurde in Bonn geboren. | Ich habe vor, nach Wien zu fahren."""

passives = verbs.passives.where(lambda t: ~t.form.isin("geboren"))


def _with_zu(found: Selector) -> Selector:
    def extent(t: Tokens) -> Extent:
        heads, with_zu = found(t).head, found(t).head[after(t, tagged(t, "PTKZU"))[found(t).head]]
        return gathered(t, np.r_[heads, heads, with_zu], np.r_[heads, verbs.auxiliary_of(t)[heads], with_zu - 1])

    return selector(extent=derived(extent))(found.at)


sein_zu = _with_zu(infinitives.sein_zu)
haben_zu = _with_zu(infinitives.haben_zu).where(lambda t: ~t.lemma.isin(*_NO_DUTY))

# A chain that does not begin with its noun usually holds a dative, which "der" may also be.
_chains = phrases.genitive_chains.such_that(lambda s: (s.first == s.head) & tagged(s.t, "NN")[s.head])
genitive_chains = _chains.valued(lambda t: phrases.genitive_chain_lengths(t) + 1)

# Directly after a noun, the words may as well belong to that noun or to the verb.
extended_attributes = phrases.extended_attributes.such_that(
    lambda s: ~(after(s.t, is_noun(s.t)) | s.t.form.isin("des", "eines"))[s.first]
).measured(Spans.words)


@selector(extent=lambda t: Extent(position(t), t.head))
def genitives(t: Tokens) -> Mask:
    """Finds: Das ist die Nummer [des Amtes]. | Wir sind innerhalb [einer Woche] hier.
    Ignores: Heute gehört das Haus der Stadt."""
    genitive = has_morph(t, "Case=Gen")
    articles = genitive & tagged(t, "ART", "PPOSAT", "PDAT", "PIAT") & depends_on(t, genitive & tagged(t, "NN"))
    lacks_dative = t.lemma.isin(*read_list("syntax")["verbs with a dative"]) & ~has_dependent(t, labelled(t, "da"))
    lacks_dative &= ~(t.lemma.isin("gehören", "dienen") & has_dependent(t, lower(t).isin("zu", "zum", "zur", "dazu")))
    may_be_dative = clauses.clauses_with(t, lacks_dative)[clauses.clause_of(t)] & has_morph(t, "Number=Sing")
    governed = labelled(t, "ag", "og") & ~may_be_dative
    governed |= depends_on(t, tagged(t, "APPR") & lower(t).isin(*_WITH_GENITIVE))
    return articles & (governed[t.head] | t.form.search("es$")) & (position(t) < t.head) & ~is_name(t)[t.head]


@selector()
def genitive_words(t: Tokens) -> Mask:
    """Finds: Das ist Frau [Bergers] Haus. | Das ist der Mann, [dessen] Hund bellt.
    Ignores: Das ist eine Gründung des Odysseus."""
    names = tagged(t, "NE") & labelled(t, "ag") & t.form.search("[s'’]$")
    return names & ~has_dependent(t, tagged(t, "ART")) | lower(t).isin("dessen", "deren", "wessen")


def _may_be_subjunctive(t: Tokens) -> Mask:
    return is_finite_verb(t) & has_morph(t, "Mood=Sub") & ~lower(t).search("^möcht")


@selector(partner=particle_of)
def subjunctives(t: Tokens) -> Mask:
    """Not "möchte", nor a form that looks like the indicative and nearly always is one.
    Finds: Morgen [könnte] es regnen. | [Seien] wir ehrlich. | Ich [hätte] gern Tee. | Wenn er [käme], freute ich mich.
    | Sie meint, er [warte] dort.
    Ignores: Ich möchte ein Eis. | Sie sagten, ich habe Zeit."""
    distinct = has_morph(t, "Person=3") | has_morph(t, "Tense=Past") | lower(t).search("^sei")
    distinct &= ~lower(t).search("^(?!sollt)[^äöü]{3,}ten?$") | has_morph(t, "Tense=Pres")
    return _may_be_subjunctive(t) & distinct


@selector(partner=particle_of)
def preterites(t: Tokens) -> Mask:
    """Of full verbs, since spoken German has the simple past of the others.
    Finds: Ich [ging] [heim].
    Ignores: Ich wüsste es gern."""
    return tagged(t, "VVFIN") & has_morph(t, "Tense=Past") & ~_may_be_subjunctive(t)


@selector(extent=_rest_of_segment)
def bare_conditions(t: Tokens) -> Mask:
    """A condition that opens with its verb. The commas decide where the tree misses it.
    Finds: [Sollten Sie Fragen haben], rufen Sie an. | [Liegt kein Ausweis vor], gibt es kein Geld. | Wir helfen gern,
    [sollte der Brief fehlen]. | [Ändert sich Ihr Lohn], so sagen Sie uns das. | [Zahlen Sie zu spät], kommt eine
    Mahnung.
    Ignores: Kommen Sie vorbei, bringen Sie Kuchen mit. | Fehlt der Pass, oder ist er da? | Wer kann, sollte das tun. |
    Rufen Sie an, dann kommt der Arzt. | „Kommst du mit?“, fragte Lena. | Ich meine, wenn Sie Ruhe wünschen, sollten Sie
    dort suchen."""
    comma = t.form.isin(",")
    resumes = is_finite_verb(t) & after(t, comma | lower(t).isin("so", "dann") & after(t, comma))
    opens = tagged(t, "VVFIN", "VAFIN", "VMFIN") & ~arcs.earlier_in_sentence(t, t.form.search(r"^[^\W\d]{2}"))
    # "Rufen Sie an, dann helfen wir" and "Kommen Sie, bringen Sie Kuchen mit" are requests.
    asks = before(t, t.form.isin("Sie", "wir")) & tagged(t, "VVFIN")
    request = asks & ~later_in_sentence(t, resumes & ~asks & ~after(t, lower(t).isin("dann")))
    fronted = opens & has_dependent(t, labelled(t, "sb", "ep")) & later_in_sentence(t, resumes)
    main_clause = arcs.earlier_in_sentence(t, is_finite_verb(t) & (clauses.embedding_depth(t) == 0))
    opened = arcs.earlier_in_sentence(t, tagged(t, "KOUS", "PRELS", "PWS"))
    trailing = t.form.isin("sollte", "sollten") & after(t, comma) & before(t, tagged(t, "PPER", "ART", "PPOSAT", "PDS"))
    return fronted & ~request & ~later_in_sentence(t, t.form.isin("?")) | trailing & main_clause & ~opened


# An enumeration is matched on one letter per token: n is a noun, w another word, k is "und", ^ opens a sentence.
_ITEM = "(?:w{0,3}n{1,2}|w)"
_ENUMERATION = re.compile(f"[nw^](?:,{_ITEM}(?=[,k])){{1,}}(?:k{_ITEM}|,{_ITEM}(?=[.^]|$))")


@derived
def _whole_enumeration(t: Tokens) -> Extent:
    other = (
        is_word(t) & ~is_finite_verb(t) & ~tagged(t, "KON", "KOUS", "KOUI", "PRELS", "PWAV", "PWS", "PTKZU", "VVIZU")
    )
    roles = [~arcs.continues_sentence(t), t.form.isin(","), t.form.isin("und", "oder", "sowie"), is_noun(t), other]
    letters = "".join(np.select(roles, list("^,knw"), ".").tolist())
    edges = np.array([match.span() for match in _ENUMERATION.finditer(letters)], np.intp).reshape(-1, 2)
    return reaching(t, edges[:, 0], edges[:, 1] - 1)


def _parts_items(t: Tokens) -> Mask:
    return t.form.isin(",", "und", "oder", "sowie")


_enumerations = selector(extent=_whole_enumeration)(lambda t: _whole_enumeration(t).last > position(t))
enumerations = _enumerations.such_that(lambda s: s.within(is_code) == 0).measured(lambda s: s.within(_parts_items) + 1)
"""With the number of their items.
Finds: Wir brauchen [Pass, Foto, den alten Ausweis und Geld].
Ignores: Herr Kunz, unser Chef, kommt und hilft. | Amt, Parkweg 3, 12345 Neustadt, Raum 4 | Netto ist der Teil vom Lohn,
der nach Steuern und Abgaben bleibt."""
