"""Clauses. Each rule picks the verb of each clause, unless its docstring names another word."""

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import after, before, depends_on, has_dependent, labelled, mask_of, nearest, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.segments import ends_clause, following, in_segment_before, segments
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german.spans import Extent, reaching, select, selector
from lesbar.german.units import lower
from lesbar.german.word_classes import (
    RELATIVE_PRONOUNS,
    has_lemma,
    is_finite_verb,
    is_infinitive,
    is_noun,
    is_participle,
    is_preposition,
    is_verb,
    tagged,
)
from lesbar.lexicon.word_lists import read_list

_LISTED = read_list("syntax")


@derived
def is_zu_infinitive(t: Tokens) -> Mask:
    return tagged(t, "VVIZU") | is_infinitive(t) & after(t, tagged(t, "PTKZU"))


@derived
def is_infinitive_clause(t: Tokens) -> Mask:
    """Zu-infinitives that um, ohne or statt introduces, or that a comma sets off.
    Finds: Mitglieder zu [werben], ist verboten. | Er spart um in die Stadt zu [ziehen]. | Hast du Zeit, mich
    [anzurufen]? | Was muss man vorlegen um vermittelt zu [werden]? | Sie kam, „um ein neues, größeres Werk zu
    [vollenden]“. | Ich komme, um zu [lernen] oder zu lesen. | Sein Ziel ist das Amt, das es ihm erlaubt, viel zu
    [reisen].
    Ignores: Der Antrag ist, soweit nötig, zu ergänzen."""
    first, last = arcs.subtree_edges(t)
    comma = tagged(t, "$,")
    set_off = after(t, comma)[first] & (first != first[t.head])
    set_off |= arcs.precedes_head(t) & before(t, comma)[last] & labelled(t, "sb", "re", "mo")
    # After a bare auxiliary, a second comma only closes what was inserted.
    bare_auxiliary = has_lemma(t, "sein", "haben") & ~has_dependent(t, labelled(t, "pd", "oa", "svp", "cvc"))
    follows_insertion = segments(t) - segments(t)[t.head] >= 2
    set_off &= ~(labelled(t, "oc") & depends_on(t, bare_auxiliary) & follows_insertion)
    return is_zu_infinitive(t) & ~labelled(t, "cj") & (set_off | has_dependent(t, tagged(t, "KOUI")) | _follows_um(t))


def _follows_um(t: Tokens) -> Mask:
    """Without its comma, "um" is often taken for a preposition, though none can stand before "zu" or "in"."""
    um = lower(t).isin("um") & before(t, tagged(t, "PRF", "PTKZU", "VVIZU", "APPR", "APPRART"))
    return in_segment_before(t, um | tagged(t, "KOUI"))


@derived
def heads_clause(t: Tokens) -> Mask:
    return is_finite_verb(t) | is_infinitive_clause(t)


@derived
def clause_of(t: Tokens) -> Indices:
    """The verb of the smallest clause around each token; the root where there is none."""
    return nearest(t, heads_clause(t))


def clauses_with(t: Tokens, tokens: Mask) -> Mask:
    return mask_of(t, clause_of(t)[tokens]) & heads_clause(t)


@derived
def own_edges(t: Tokens) -> Extent:
    """At each clause's verb, its first and last word, apart from the clauses within it and from "und" or "aber"."""
    own = np.flatnonzero(is_word(t) & ~tagged(t, "KON"))
    return reaching(t, clause_of(t)[own], own)


@derived
def whole_clause(t: Tokens) -> Extent:
    """The own words of the clause around each token."""
    return Extent(own_edges(t).first[clause_of(t)], own_edges(t).last[clause_of(t)], clause_of(t))


clauses = select(heads_clause, extent=whole_clause)
infinitive_clauses = select(is_infinitive_clause, extent=whole_clause)
zu_infinitives = select(is_zu_infinitive)


@derived
def _opens_clause(t: Tokens) -> Mask:
    """The first word of a clause, before its verb; or the second, after a preposition."""
    first = whole_clause(t).first == position(t)
    return first | after(t, first & tagged(t, "APPR"))


@selector(extent=whole_clause)
def relative_clauses(t: Tokens) -> Mask:
    """The pronoun that opens each. It is counted, not the verb, as the tags are more often right than the tree.
    Finds: Bitte streichen Sie durch, [was nicht stimmt]. | Das ist ein Mann, [der], wenn es regnet, [zu Hause bleibt].
    Ignores: In der sie eine Hilfe suchen. | Er fragte den Lehrer, welche Bücher wir brauchen. | Sag dem Kellner, was
    du trinken möchtest."""
    was = tagged(t, "PWS", "PWAT") & _opens_clause(t) & labelled(t, "rc")[clause_of(t)]
    tells = has_lemma(t, *_LISTED["reporting verbs"])
    was &= ~(tagged(t, "PWAT") & labelled(t, "nk")) & ~tells[t.head[clause_of(t)]]
    # The commas of an enumeration may stand between the pronoun and its verb.
    closed_later = arcs.later_in_sentence(t, is_finite_verb(t) & ends_clause(t))
    verb_follows = is_verb(t)[following(t, is_verb(t))] | closed_later
    has_antecedent = arcs.earlier_in_sentence(t, is_word(t) & ~tagged(t, "KON", "APPR"))
    return (tagged(t, *RELATIVE_PRONOUNS) | was) & verb_follows & has_antecedent


@derived
def verb_is_last(t: Tokens) -> Mask:
    """Whether a finite verb really closes its clause, whatever opens that.

    A comparison, a zu-infinitive or a prepositional phrase may still follow, and so may the rest of "hat lesen wollen".
    Finds: Was er [hätte] lassen sollen, tat er. | Was wir [dürfen] und was nicht, sagt er. | Ich [weiß], wer gestern
    [anrief] aus Bonn. | Wer gewartet [hat] den ganzen Tag, ist müde. | Wer das [liest] [ist] klug.
    Ignores: Das ist der Mann, der wohnt in Berlin."""
    continues = is_word(t) & ~tagged(t, "KON", "KOKOM", "KOUS", "KOUI")
    continues &= clause_of(t) == position(t) - 1
    after_subject = after(t, labelled(t, "sb")[nearest(t, depends_on(t, is_finite_verb(t)))])
    trailing_phrase = before(t, is_preposition(t)) & ~after_subject
    double_infinitive = has_lemma(t, "haben") & has_dependent(t, is_infinitive(t))
    return is_finite_verb(t) & (~before(t, continues) | after(t, is_verb(t)) | trailing_phrase | double_infinitive)


@derived
def subordinators(t: Tokens) -> Mask:
    """Conjunctions, relative pronouns and question words that open a dependent finite clause.
    Finds: Weißt du, [wo] sie wohnt? | Er fragt, an [welcher] Stelle es klemmt. | Es gibt Kinder, [die] spielen im Hof.
    | Er tut so, als [ob] er schliefe. | Es ist so viel Wasser, [wie] über alle Flüsse ins Meer fließt.
    Ignores: Hallo Eva, wo wohnst du jetzt? | Wer kommt? | Er kommt und wer zahlt. | Ja, und wie es ihr geht? | Was wir
    brauchen"""
    verb = clause_of(t)
    # A direct question has its verb second, or stands alone.
    stands_alone = ~depends_on(t, heads_clause(t)[clause_of(t)]) & _in_question(t) | arcs.is_root(t)
    conjoined_question = labelled(t, "cj") & (position(t) - own_edges(t).first < 2)
    indirect = verb_is_last(t) & ~stands_alone & ~conjoined_question
    asks = tagged(t, "PWS", "PWAT", "PWAV") & _opens_clause(t) & indirect[verb]
    compares = tagged(t, "KOKOM") & _opens_clause(t) & verb_is_last(t)[verb] & ~before(t, tagged(t, "KOUS"))
    opens = tagged(t, "KOUS") | relative_clauses.at(t) | asks | compares & after(t, tagged(t, "$,"))
    return opens & is_finite_verb(t)[verb] & (position(t) < verb)


def _in_question(t: Tokens) -> Mask:
    return arcs.later_in_sentence(t, lower(t).isin("?", "??", "???", "?!", "!?"))


@derived
def introduced_clauses(t: Tokens) -> Mask:
    return clauses_with(t, subordinators(t))


@derived
def _is_verb_first_condition(t: Tokens) -> Mask:
    """It opens with its verb, and the main clause follows a comma with its own verb, or with "so" or "dann"."""
    comma = tagged(t, "$,")
    resumes = is_finite_verb(t) & (after(t, comma) | after(t, lower(t).isin("so", "dann") & after(t, comma)))
    main = clause_of(t)[t.head]
    fronted = (own_edges(t).first == position(t)) & (position(t) < main) & resumes[main]
    return tagged(t, "VVFIN", "VAFIN", "VMFIN") & fronted & has_dependent(t, labelled(t, "sb", "ep"))


@derived
def _is_unreal_comparison(t: Tokens) -> Mask:
    return is_finite_verb(t) & has_morph(t, "Mood=Sub") & after(t, lower(t).isin("als"))


@derived
def _is_unintroduced(t: Tokens) -> Mask:
    """A clause in the shape of a main clause that depends on another. The parser also puts one under another that
    merely follows it, so there must be a reason: a condition, reported speech or thought, or an insertion."""
    outer = clause_of(t)[t.head]
    reporting = has_lemma(t, *_LISTED["reporting verbs"])
    reports = clauses_with(t, reporting & ~has_dependent(t, labelled(t, "oa") & is_noun(t)))
    start = own_edges(t).first
    follows_report = reports[outer] & (segments(t)[start] == segments(t)[outer] + 1)
    inverted = reporting & ~after(t, is_word(t))
    reported = np.where(position(t) > outer, follows_report, (reports & inverted)[outer])
    reported |= has_morph(t, "Mood=Sub") & has_morph(t, "Tense=Pres") & has_morph(t, "Person=3")
    reported &= labelled(t, "oc", "rs", "re", "sb") & (segments(t) != segments(t)[outer])
    inserted = labelled(t, "par") & after(t, ~is_word(t))[start] & has_dependent(t, labelled(t, "sb"))
    part = np.cumsum(tagged(t, "$."))  # what follows a colon or a semicolon is a main clause
    under_clause = depends_on(t, heads_clause(t)[clause_of(t)]) & (part == part[t.head])
    shaped_like_main = is_finite_verb(t) & ~introduced_clauses(t) & ~_lacks_only_opener(t)
    has_reason = reported | inserted | _is_unreal_comparison(t) | _is_verb_first_condition(t)
    quotes = np.cumsum(t.form.search('^["„“”»«]$'))
    is_direct_speech = (quotes - quotes[outer]) % 2 == 1
    return shaped_like_main & under_clause & has_reason & ~is_direct_speech


@derived
def _lacks_only_opener(t: Tokens) -> Mask:
    """Dependent by the place of its verb, though the tree has lost the word that opens it."""
    opener = tagged(t, "KOUS", *RELATIVE_PRONOUNS, "PWS", "PWAV", "PWAT") | lower(t).isin("je", "als", "wie", "das")
    return verb_is_last(t) & (
        labelled(t, "rc")
        | after(t, is_word(t)) & in_segment_before(t, opener) & ~_in_question(t)
        | after(t, is_participle(t) | is_infinitive(t)) & ~before(t, is_word(t))
    )


@derived
def _is_subordinated(t: Tokens) -> Mask:
    """Clauses that lie one level below the clause above them; a conjunct lies on the same level."""
    dependent = introduced_clauses(t) | is_infinitive_clause(t) | _is_unintroduced(t) | _lacks_only_opener(t)
    return dependent & ~arcs.is_root(t) & ~labelled(t, "cj", "cd")


@derived
def embedding_depth(t: Tokens) -> Indices:
    """Per token: 0 in a main clause, 1 in a clause that depends on one, and so on."""
    return arcs.count_upwards(t, _is_subordinated(t))


@selector(extent=whole_clause)
def t_units(t: Tokens) -> Mask:
    """Finds: [Er schläft], und [sie liest]. | [Sie meint den Hund], [er bellt]. | [Er kam mit dem Hinweis], es sei
    schon spät. | Hallo Anna, [es geht], [danke]. | [Er redet], als wäre er der Chef. | [Er ist] (wen wundert es?)
    [Lehrer geworden]. | [Wer] es gelesen hat [kann gehen]. | [Heben Sie den Kopf], damit Wasser abfließen kann. | [Ich
    sage, dass ich besser geschlafen], mehr gelesen und öfter gelacht habe. | [Ich frage], ob du hast Zeit. | [Der Bauer
    drosch das Korn] und [molk] die Kuh."""
    return is_finite_verb(t) & (embedding_depth(t) == 0)


@selector(extent=whole_clause)
def dependent_clauses(t: Tokens) -> Mask:
    """Finds: Hast du Zeit, [mir zu helfen]? | [Je mehr er isst], desto dicker wird er.
    Ignores: Was meinst du damit?"""
    return heads_clause(t) & (embedding_depth(t) > 0)


@selector(extent=whole_clause)
def complex_t_units(t: Tokens) -> Mask:
    return t_units.at(t) & mask_of(t, nearest(t, t_units.at(t))[dependent_clauses.at(t)])


@selector(extent=whole_clause)
def coordinated_clauses(t: Tokens) -> Mask:
    return is_finite_verb(t) & labelled(t, "cj")


@selector(extent=whole_clause)
def centre_embedded_clauses(t: Tokens) -> Mask:
    """Finds: Dem Mann, [der dort wohnt], hilft sie. | Das Amt ([es ist zu]) hat Kurse.
    Ignores: Es gibt noch einen dritten Namen, der gut zu ihm passt: Laubfrosch."""
    first, last, _ = own_edges(t)
    outer = clause_of(t)[t.head]
    surrounded = heads_clause(t)[outer] & (first[outer] < first) & (last < last[outer])
    # If "und" follows, the words after it more often continue this clause than the outer one.
    set_off = after(t, ~is_word(t))[first] & ~before(t, tagged(t, "KON", "$."))[arcs.subtree_edges(t)[1]]
    return _is_subordinated(t) & surrounded & set_off & (introduced_clauses(t) | ~_lacks_only_opener(t))


@derived
def centre_embedding_depth(t: Tokens) -> Indices:
    return arcs.count_upwards(t, centre_embedded_clauses.at(t))


@derived
def _conjunctions(t: Tokens, *forms: str) -> Mask:
    return subordinators(t) & tagged(t, "KOUS") & lower(t).isin(*forms)


@derived
def _complementisers(t: Tokens) -> Mask:
    """Not the "dass" or "ob" of "so dass", "ohne dass", "als ob", "es sei denn, dass" and "so groß, dass"."""
    complex_conjunction = after(t, lower(t).isin("so", "ohne", "als", "statt", "anstatt", "kaum", "auf", "außer"))
    exception = after(t, after(t, lower(t).isin("denn") & after(t, lower(t).isin("sei"))))
    gradable = tagged(t, "ADJD", "ADJA", "VVPP", "VVINF", "PIAT", "PIS")
    degree = lower(t).isin("so", "derart", "dermaßen") & before(t, gradable)
    degree &= ~before(t, lower(t).isin("froh", "dankbar", "stolz", "schade"))  # they take the clause as an object
    result = after(t, after(t, in_segment_before(t, degree))) & labelled(t, "cc", "mo", "re")[clause_of(t)]
    return _conjunctions(t, "dass", "daß", "ob") & ~complex_conjunction & ~exception & ~result


@selector(extent=whole_clause)
def complement_clauses(t: Tokens) -> Mask:
    """Finds: Ich bin so froh, [dass du kommst].
    Ignores: Sie lacht, als ob nichts wäre. | Es war so kalt, dass der See zufror. | Ich bleibe, es sei denn, dass es
    regnet. | Das Haus ist so gebaut, dass es hält."""
    return clauses_with(t, _complementisers(t))


@selector(extent=whole_clause)
def adverbial_clauses(t: Tokens) -> Mask:
    """Finds: Er kam, [ohne dass es jemand merkte]. | Er redet, [als wäre er der Chef]. | [Je mehr er isst], desto
    dicker wird er.
    Ignores: Sie fragt, ob er je wieder kommt."""
    je = lower(t).isin("je") & before(t, tagged(t, "ADJD", "ADJA", "ADV", "PIS", "PIAT")) & ~after(t, is_word(t))
    proportional = verb_is_last(t) & mask_of(t, following(t, is_finite_verb(t))[je])
    by_conjunction = clauses_with(t, subordinators(t) & tagged(t, "KOUS")) & ~complement_clauses.at(t)
    return by_conjunction | proportional | _is_unreal_comparison(t)


@selector(extent=whole_clause)
def conditional_clauses(t: Tokens) -> Mask:
    """Finds: Ich komme, [falls es regnet]."""
    return clauses_with(t, _conjunctions(t, "wenn", "falls", "sofern"))


@selector(extent=whole_clause)
def verb_first_conditionals(t: Tokens) -> Mask:
    """Finds: [Fehlt der Pass], so entfällt der Anspruch. | [Haben Sie Fragen], rufen Sie an."""
    return _is_verb_first_condition(t) & _is_unintroduced(t)


@selector(extent=whole_clause)
def relative_adverb_clauses(t: Tokens) -> Mask:
    """A bare "wo" needs a place to refer to.
    Finds: Das ist die Stadt, [wo ich wohne]. | Er kam, [worüber ich mich freute]. | Er wohnt dort, [wo der Fluss
    mündet]. | Sie zog nach Florida, [wo ein Museum eröffnet wurde]. | Es werden Feste organisiert, [wo sie singen
    können].
    Ignores: Ich habe keine Ahnung, wo er ist. | Es ist sicherer dort zu wohnen, wo die Polizei ist."""
    adverbs = subordinators(t) & tagged(t, "PWAV")
    asks = has_lemma(t, *_LISTED["nouns with question"])
    refers = depends_on(t, ~is_verb(t) & ~asks)
    pronominal = arcs.form_matches(t, adverbs, "(?i)^(wo(?!hin|her).|wes)")
    # Directly after a noun or "dort", whatever the parser hangs it from.
    antecedent = is_noun(t) & ~asks | lower(t).isin("da", "dort", "dorthin", "überall")
    adjacent = arcs.form_matches(t, adverbs & after(t, after(t, antecedent) & tagged(t, "$,")), "^(wo|warum|wieso|wes)")
    by_place = clauses_with(t, adjacent) & labelled(t, "rc", "mo", "re", "mnr", "app")
    return labelled(t, "rc") & (clauses_with(t, adverbs) & refers | clauses_with(t, pronominal)) | by_place


@selector(extent=whole_clause)
def w_clauses(t: Tokens) -> Mask:
    """Finds: Weißt du, [wo sie wohnt]?
    Ignores: Das ist die Stadt, wo ich wohne. | Bitte streichen Sie durch, was nicht stimmt. | Sie singt, wie sie
    spricht."""
    question_words = subordinators(t) & tagged(t, "PWS", "PWAT", "PWAV") & ~relative_clauses.at(t)
    # With "wie" or "wo", a clause that is no subject or object compares, or names a place.
    adverbial = clauses_with(t, question_words & lower(t).isin("wie", "wo")) & labelled(t, "mo", "par", "cc")
    return clauses_with(t, question_words) & ~relative_adverb_clauses.at(t) & ~adverbial


@selector(extent=whole_clause)
def unintroduced_clauses(t: Tokens) -> Mask:
    """Not a clause whose opener is there, though its verb is second.
    Finds: Ich glaube, [das Amt ist zu]. | Er sagt, [gelesen hat er es].
    Ignores: Das Amt ist zu, wir gehen heim. | Er kommt, das weiß ich. | Er redet, als wäre er der Chef. | Sag mir, was
    ist passiert? | „Das Essen ist fertig“, rief die Mutter. | Sie meint, auf wie vielen Inseln er gewesen sei. | Ich
    denke, das man soll auch die Speisen probieren."""
    opener = tagged(t, "KOUS", "PWS", "PWAT", "PWAV")
    return _is_unintroduced(t) & _is_subordinated(t) & ~opener[own_edges(t).first] & ~_is_unreal_comparison(t)


man = select(lambda t: lower(t).isin("man"))
