"""The live editor's checks. They give what `check` gives, but parse only sentences that were not seen lately."""

from collections import OrderedDict
from contextlib import nullcontext
from itertools import compress
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.parsing import add_layers
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import Tokens
from lesbar.editor.outline import Document, outlines
from lesbar.editor.review import Review, placed, review
from lesbar.editor.rules import Rules
from lesbar.editor.verdict import Judge
from lesbar.engine.options import Options
from lesbar.engine.process import one_thread
from lesbar.features import catalog
from lesbar.german import prose
from lesbar.german.language import german_words
from lesbar.scoring.checking import ratings
from lesbar.scoring.refusals import FOREIGN, GERMAN, GUARDS, SENTENCE_GUARDS, WORDS, sentence_notes, text_notes
from lesbar.scoring.scorer import Scorer, Scores, load_model, mean_by_text

REMEMBERED_CHARACTERS = 1_000_000
_SENTENCES_PER_TURN = 40  # after so many, another request gets its turn
_CHARACTERS_IN_ONE_TURN = 4000

_Key = tuple[Rules, str, bytes]  # the rules, a sentence as written, and where its tokens end


class _Sentence(NamedTuple):
    review: Review
    scores: list[float]
    guards: list[float]  # its SENTENCE_GUARDS
    german_words: int


class LiveChecker:
    def __init__(self) -> None:
        self._scorer = Scorer(load_model("fast"), Options(cache=False))
        self._plan = self._scorer.sentence_plan
        self._memory: OrderedDict[_Key, _Sentence] = OrderedDict()
        self._characters = 0

    def check(self, text: str, rules: Rules, lang: str) -> Document:
        # A short text keeps its turn to the end, or each of its steps would wait for a step of a long one.
        with one_thread() if len(text) <= _CHARACTERS_IN_ONE_TURN else nullcontext():
            return self._check(text, rules, lang)

    def _check(self, text: str, rules: Rules, lang: str) -> Document:
        with one_thread():
            t = tokenize([text], self._plan.resources)
            t = t.joined(t.runs_on)
            rejoined, (outline,) = prose.rejoined(t), outlines(t)
            counts, is_judged = prose.counts_as_it_is(t), prose.is_judged(t)
        found = self._sentences(t, rules)
        with one_thread():
            note = _note(prose.judged(t), list(compress(found, is_judged)))
        scores, whole_again = self._scores(found, note), self._scores(self._sentences(rejoined, rules), note)
        parts = [
            (scores, scores.weights(counts), t.sentence_texts.index),
            (whole_again, whole_again.weights(), rejoined.sentence_texts.index),
        ]
        (whole,) = ratings(self._scorer, mean_by_text(parts, note))
        (reviews,) = placed(t, [each.review for each in found])
        t.forget()
        sentences = list(zip(reviews, ratings(self._scorer, scores), strict=True))
        return Judge(rules, lang).document(None, text, whole, sentences, outline)

    def _scores(self, sentences: list[_Sentence], text_note: Values) -> Scores:
        guards = np.reshape([each.guards for each in sentences], (-1, len(SENTENCE_GUARDS)))
        columns = dict(zip(SENTENCE_GUARDS, guards.T, strict=True))
        notes = sentence_notes(columns, text_note.repeat(len(sentences)))
        values = np.reshape([each.scores for each in sentences], (-1, len(self._scorer.names)))
        return Scores(np.where(notes[:, None] == "", values, np.nan), notes, columns[WORDS])

    def _sentences(self, t: Tokens, rules: Rules) -> list[_Sentence]:
        text, edges = t.originals[0], t.sentences.bounds()
        keys = [(rules, text[t.start[a] : t.end[b - 1]], (t.end[a:b] - t.start[a]).tobytes()) for a, b in edges]
        with one_thread():
            known = {key: self._memory[key] for key in keys if key in self._memory}
        new = sorted({key: number for number, key in enumerate(keys) if key not in known}.values())
        for start in range(0, len(new), _SENTENCES_PER_TURN):
            numbers = new[start : start + _SENTENCES_PER_TURN]
            with one_thread():
                fresh = self._parse(t.only(np.isin(np.arange(len(keys)), numbers)), rules)
            known.update(zip((keys[number] for number in numbers), fresh, strict=True))
        with one_thread():
            self._remember(known)
        return [known[key] for key in keys]

    def _remember(self, sentences: dict[_Key, _Sentence]) -> None:
        for key, sentence in sentences.items():
            self._characters += 0 if self._memory.pop(key, None) else _size(key)
            self._memory[key] = sentence
        while self._characters > REMEMBERED_CHARACTERS:
            self._characters -= _size(self._memory.popitem(last=False)[0])

    def _parse(self, sentences: Tokens, rules: Rules) -> list[_Sentence]:
        t = add_layers(sentences, self._plan.needs | {"syntax"}).by_sentence()
        columns = {feature.name: feature(t) for feature in self._plan.features}
        scores = self._scorer.predict(columns, np.full(t.sentences.size, "")).values.tolist()
        guards = np.column_stack([columns[name] for name in SENTENCE_GUARDS]).tolist()
        german = t.sentences.count(german_words.at(t)).tolist()
        parsed = list(map(_Sentence, review(t, rules), scores, guards, german))
        t.forget()
        return parsed


def _note(t: Tokens, sentences: list[_Sentence]) -> Values:
    """Why the whole text gets no score. The sentences' counts settle its language without a look-up of every word."""
    german = sum(each.german_words for each in sentences)
    foreign = sum(each.guards[SENTENCE_GUARDS.index(FOREIGN)] for each in sentences)
    known = {GERMAN: np.array([german / (german + foreign)]), FOREIGN: np.array([foreign])} if german else {}
    return text_notes(known | {name: catalog.builtin()[name].compute(t) for name in GUARDS if name not in known}, 1)


def _size(key: _Key) -> int:
    return len(key[1]) + 50  # the least that an entry costs
