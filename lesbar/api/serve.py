"""The editor in the browser."""

import gc
import logging
import socket
import threading
import webbrowser
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path

import numpy as np
import uvicorn

from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.parsing import add_layers
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import Tokens
from lesbar.editor.advice import labels
from lesbar.editor.review import Review, placed, review
from lesbar.editor.rules import RULE_SETS, Rules, load_rules
from lesbar.editor.server import application
from lesbar.editor.verdict import Document, Judge
from lesbar.engine.extraction import Batch
from lesbar.engine.options import Options
from lesbar.engine.process import one_thread
from lesbar.errors import LesbarError
from lesbar.features import catalog
from lesbar.german.language import german_words
from lesbar.scoring.marking import ratings
from lesbar.scoring.refusals import FOREIGN, GERMAN, GUARDS, SENTENCE_GUARDS, WORDS, sentence_notes, text_notes
from lesbar.scoring.scorer import Scorer, load_model

PORT = 8417
REMEMBERED_CHARACTERS = 1_000_000

_Key = tuple[Rules, str, bytes]  # the rules, a sentence as written, and where its tokens end
_Result = tuple[Review, Values, Values, int]  # its review, its scores, its SENTENCE_GUARDS and its German words


def serve(port: int = PORT, *, browser: bool = True, rules: str | Path = "einfach", lang: str = "de") -> None:
    """Run the editor on this computer until it is interrupted. Port 0 takes any free one."""
    first = {str(rules) if rules in RULE_SETS else "own": load_rules(rules)}
    checker = LiveChecker()
    app = application(checker.check, first | RULE_SETS, lang)
    try:
        listening = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise LesbarError(
            f"Cannot listen on port {port}: {error}. If lesbar is running already, open http://127.0.0.1:{port}/. "
            "Otherwise choose another port with --port."
        ) from error
    with listening:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or an answer's body may wait 40 ms
        checker.check("Die Wohngeldstelle wird unverzüglich benachrichtigt.", RULE_SETS["leicht"], lang)  # loads all
        gc.freeze()  # a collection that walks through the word lists would stall an answer
        url = f"http://127.0.0.1:{listening.getsockname()[1]}/"
        logging.getLogger("lesbar").info(labels(lang)["serving"].format(url=url))
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")).run([listening])


class LiveChecker:
    """Gives what `check` gives, but parses only the sentences that it has not seen lately."""

    def __init__(self) -> None:
        self._scorer = Scorer(load_model("fast"), Options(per_sentence=True, cache=False))
        self._plan = replace(self._scorer.plan, more_needs=frozenset(["syntax"]))
        self._memory: OrderedDict[_Key, _Result] = OrderedDict()
        self._characters = 0

    def check(self, text: str, rules: Rules, lang: str) -> Document:
        with one_thread():
            t = tokenize([text], self._plan.resources)
            results = self._results(text, t, rules)
            reviews, scores, guards, german_counts = zip(*results, strict=True) if results else [()] * 4
            columns = dict(zip(SENTENCE_GUARDS, np.reshape(guards, (-1, len(SENTENCE_GUARDS))).T, strict=True))
            note = _note(t, sum(german_counts), columns[FOREIGN].sum())
        notes = sentence_notes(columns, note.repeat(len(results)))
        values = np.where(notes[:, None] == "", np.reshape(scores, (-1, len(self._scorer.names))), np.nan)
        rows = self._scorer.described(_batch(text, values), True, values, notes, columns[WORDS])
        whole = self._scorer.by_text(replace(rows, of_texts=note))
        sentences = list(zip(placed(t, list(reviews))[0], ratings(rows), strict=True))
        return Judge(rules, lang).document(None, text, ratings(whole)[0], sentences)

    def _results(self, text: str, t: Tokens, rules: Rules) -> list[_Result]:
        sizes = t.sentences.count()
        edges = zip((np.cumsum(sizes) - sizes).tolist(), np.cumsum(sizes).tolist(), strict=True)
        keys = [(rules, text[t.start[a] : t.end[b - 1]], (t.end[a:b] - t.start[a]).tobytes()) for a, b in edges]
        if new := {key: number for number, key in enumerate(keys) if key not in self._memory}:
            numbers = sorted(new.values())
            fresh = self._compute(_sentences(t, np.isin(np.arange(len(keys)), numbers)), rules)
            self._memory.update(zip((keys[number] for number in numbers), fresh, strict=True))
            self._characters += sum(map(_size, new))
        for key in keys:
            self._memory.move_to_end(key)
        results = [self._memory[key] for key in keys]
        while self._characters > REMEMBERED_CHARACTERS:
            self._characters -= _size(self._memory.popitem(last=False)[0])
        return results

    def _compute(self, sentences: Tokens, rules: Rules) -> list[_Result]:
        t = add_layers(sentences, self._plan.needs).by_sentence()
        values = np.array([feature.compute(t) for feature in self._plan.features], float).T
        rows = self._scorer.rows_of(_batch("", values), self._plan.names, np.array([""], object))
        guards = values[:, [self._plan.names.index(name) for name in SENTENCE_GUARDS]]
        return list(zip(review(t, rules), rows.values, guards, t.sentences.count(german_words.at(t)), strict=True))


def _note(t: Tokens, german: int, foreign: float) -> Values:
    """Why the whole text gets no score. The sentences' counts settle its language without a look-up of every word."""
    known = {GERMAN: np.array([german / (german + foreign)]), FOREIGN: np.array([foreign])} if german else {}
    return text_notes(known | {name: catalog.builtin()[name].compute(t) for name in GUARDS if name not in known}, 1)


def _size(key: _Key) -> int:
    return len(key[1]) + 50  # the least that an entry costs


def _batch(text: str, values: Values) -> Batch:
    """Rows that all belong to one text."""
    zeros = np.zeros(len(values), np.intp)
    return Batch([text], 0, zeros, zeros, zeros, values, {})


def _sentences(t: Tokens, chosen: Mask) -> Tokens:
    """Some sentences of one text, before any layer is added."""
    kept = chosen[t.sentences.index]
    columns = {name: column[kept] for name, column in vars(t).items() if name in ("space", "start", "end")}
    columns |= {name: column[kept].compact() for name, column in vars(t).items() if isinstance(column, Labels)}
    numbers = (np.cumsum(chosen) - 1)[t.sentences.index[kept]]
    return t.replace(**columns, sentences=Groups(numbers, int(chosen.sum())), sentence_texts=t.sentence_texts[chosen])
