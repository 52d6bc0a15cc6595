"""A relative pronoun looks like an article, above all where its comma is missing: "der Lärm der dort entsteht"."""

from lesbar.annotation.arcs import after, among, before, depends_on, labelled, nearest, position, precedes_head
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import after_subordinator, ends_clause, following, is_finite, retag
from lesbar.annotation.tokens import Tokens

_RELATIVE_FORMS = ("der", "die", "das", "den", "dem", "denen")


def correct_relative_pronouns(t: Tokens) -> Tokens:
    tags = t.tag.isin
    comma = tags("$,")
    set_off = _after_any_preposition(t, after(t, comma | t.form.isin("(")))
    opens = set_off | _after_any_preposition(t, after(t, tags("NN", "NE", "PIS", "PDS")))
    infinitive = tags("VVINF", "VAINF", "VMINF") & ~after(t, tags("PTKZU"))
    verbs = is_finite(t) | infinitive & labelled(t, "rc", "re")
    verb = following(t, verbs)
    # "weil der Mann das nicht weiß": here the verb comes late for another reason.
    late_verb = (verb > position(t) + 1) & ~after_subordinator(t)
    verb_final = late_verb & (ends_clause(t) | before(t, is_finite(t)))[verb]
    # An article is followed by its noun, or by an attribute that ends in an inflected adjective.
    attribute = following(t, tags("ADJA") | verbs)
    lacks_noun = before(t, tags("ADV", "ADJD", "APPR", "APPRART", "PROAV", "PTKNEG", "PPER", "PRF")) & verbs[attribute]
    lacks_noun |= tags("PDS") | before(t, tags("ART", "PPOSAT")) & ~(labelled(t, "nk") & precedes_head(t))
    subject_follows = before(t, t.form.isin("ich", "du", "er", "wir", "man"))
    parsed_as_relative = labelled(t, "rc")[verb] & (t.head[verb] < position(t)) & set_off
    parsed_as_relative &= ~among(t, nearest(t, verbs)[tags("PRELS", "PRELAT")])[verb]
    pronoun = opens & ((lacks_noun | parsed_as_relative) & verb_final | subject_follows & late_verb)
    pronoun &= t.form.isin(*_RELATIVE_FORMS) & tags("ART", "PDS")
    pronoun |= t.form.isin("was") & tags("PWS") & after(t, comma & after(t, tags("PIS", "PDS")))
    # "zwei Bands, die Beatles und die Stones, ..."
    article = tags("PRELS") & labelled(t, "nk") & depends_on(t, tags("NN", "NE")) & precedes_head(t) & ~verbs[verb]
    article &= t.form.isin(*_RELATIVE_FORMS) & ~labelled(t, "rc")[nearest(t, verbs)]
    article &= following(t, infinitive) == position(t)
    return retag(retag(t, pronoun, tag="PRELS", pos="PRON"), article, tag="ART", pos="DET")


def _after_any_preposition(t: Tokens, tokens: Mask) -> Mask:
    return tokens | after(t, tokens & t.tag.isin("APPR"))
