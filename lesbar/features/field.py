"""Topological fields: how long a reader waits for the verb, and what opens the clause."""

from collections.abc import Callable

from lesbar.annotation.arrays import Values, ratio
from lesbar.annotation.tokens import Tokens
from lesbar.features.declare import Family
from lesbar.features.units import FINITE_VERB
from lesbar.german import fields
from lesbar.german.spans import Spans
from lesbar.german.units import per_sentence

family = Family("field", "The verb bracket and the prefield.", "Weiss 2016", needs=["syntax"], sets=["ctap"])


def _add_distances(name: str, place: str, find: Callable[[Tokens], Spans]) -> None:
    def words_mean(t: Tokens) -> Values:
        return find(t).texts.mean(find(t).words_between())

    def words_max(t: Tokens) -> Values:
        return find(t).texts.max(find(t).words_between())

    def syllables_mean(t: Tokens) -> Values:
        return find(t).texts.mean(find(t).syllables_between())

    family.add(f"{name}_words_mean", f"Mean number of words between {place}.", words_mean, log=True)
    family.add(f"{name}_words_max", f"Greatest number of words between {place}.", words_max, log=True)
    family.add(f"{name}_syllables_mean", f"Mean number of syllables between {place}.", syllables_mean, log=True)


_add_distances("bracket", "a finite verb and the rest of its predicate (hat ... geprüft)", fields.verb_brackets)
_add_distances("subordinate", "the word that opens a clause and its verbs (weil ... kam)", fields.subordinate_brackets)
_add_distances("argument", "the head of a subject or object and its full verb", fields.arguments_to_verbs)
_add_distances("subject", "the head of a subject and its finite verb", fields.subjects_to_verbs)


@family.feature()
def bracket_share(t: Tokens) -> Values:
    """Share of finite verbs that open a verb bracket."""
    return ratio(fields.verb_brackets(t).texts.count(), FINITE_VERB.count(t))


@family.feature(log=True)
def bracket_syllables_per_sentence(t: Tokens) -> Values:
    """Syllables inside verb brackets, per sentence; 0 without any."""
    brackets = fields.verb_brackets(t)
    return per_sentence(t, brackets.texts.sum(brackets.syllables_between()))


@family.feature()
def verb_final_share(t: Tokens) -> Values:
    """Share of finite clauses with the verb at the end."""
    return ratio(t.texts.count(fields.verb_final_clauses(t)), FINITE_VERB.count(t))


@family.feature(log=True)
def prefield_words_mean(t: Tokens) -> Values:
    """Mean number of words before the finite verb of a verb-second clause, without an opening "und" or "aber"."""
    return fields.prefields(t).texts.mean(fields.prefields(t).words())


@family.feature(log=True)
def prefield_words_max(t: Tokens) -> Values:
    """Greatest number of words before the finite verb of a verb-second clause."""
    return fields.prefields(t).texts.max(fields.prefields(t).words())


@family.feature()
def non_subject_prefields(t: Tokens) -> Values:
    """Share of verb-second clauses with neither the subject nor an expletive es before the verb."""
    return t.texts.mean(~fields.clauses_with_prefield(t, "sb", "ep"), fields.verb_second_clauses(t))


@family.feature()
def object_prefields(t: Tokens) -> Values:
    """Share of verb-second clauses with an accusative, dative or genitive object before the verb."""
    return t.texts.mean(fields.clauses_with_prefield(t, "oa", "oa2", "da", "og"), fields.verb_second_clauses(t))
