"""Annotation that comes with a text, from CoNLL-U or a spaCy `Doc`. It is used as it is, without our corrections."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import orjson

from lesbar.annotation.arrays import Groups, Labels
from lesbar.annotation.normalise import clean
from lesbar.annotation.parsing import add_layers
from lesbar.annotation.respelling import restore_case
from lesbar.annotation.tokenize import forms_of, tokenize
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.resources.choice import Resources
from lesbar.tables.recipe import RowUnit
from lesbar.tables.tagsets import STTS, TIGER, is_stts_and_tiger

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Columns = dict[str, list[Any]]  # one text's tokens, as `tables.conllu` describes them


class AnnotatedText(str):
    """A text with its tokens. It equals another only if they do too, so results are never mixed up."""

    annotation: str  # its `Columns` as JSON

    @classmethod
    def of(cls, text: str, annotation: str) -> Self:
        annotated = cls(text)
        annotated.annotation = annotation
        return annotated

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnnotatedText) and self.annotation == other.annotation and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.annotation)


def read_doc(given: "Doc | Span") -> tuple[AnnotatedText, bool]:
    """The text with its tokens, and whether its tags and tree can be used."""
    doc = given.as_doc() if hasattr(given, "as_doc") else given
    words = [token for token in doc if not token.is_space]
    spaced = [token.idx + len(token) < following.idx for token, following in pairwise(words)]
    columns: Columns = {
        "written": [token.text for token in words],
        "start": [token.idx for token in words],
        "end": [token.idx + len(token) for token in words],
        "space": [*spaced, False][: len(words)],
    }
    if doc.has_annotation("SENT_START"):
        sentence = np.cumsum([bool(token.is_sent_start) for token in doc])[[token.i for token in words]]
        columns["opens"] = (np.diff(sentence, prepend=-1) > 0).tolist()
    tags, labels = [token.tag_ for token in words], [token.dep_ for token in words]
    known = {*tags} <= STTS.keys() and {*labels} <= TIGER.keys()
    if parsed := known and is_stts_and_tiger(Counter(tags), Counter(labels)):
        place = {token.i: number for number, token in enumerate(words)}
        columns["head"] = [place[_head(token).i] for token in words]
        columns["tag"] = [STTS[tag] for tag in tags]
        columns["dep"] = ["ROOT" if columns["head"][n] == n else TIGER[label] for n, label in enumerate(labels)]
        if doc.has_annotation("LEMMA"):
            columns["lemma"] = [token.lemma_ or token.text for token in words]
        if doc.has_annotation("POS"):
            columns["pos"] = [token.pos_ for token in words]
        if doc.has_annotation("MORPH"):
            columns["morph"] = [str(token.morph) for token in words]
        if doc.has_annotation("ENT_IOB"):
            columns["entity"] = [f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "O" for token in words]
    return AnnotatedText.of(doc.text, orjson.dumps(columns).decode()), parsed or not words


def _head(token: "Token") -> "Token":
    """White space is no token for us, so what hangs from it moves up."""
    return next((ancestor for ancestor in token.ancestors if not ancestor.is_space), token)


def columns_of(t: Tokens) -> list[Columns]:
    """For each text of a table, with the layers that it has."""
    first = t.texts.starts()[t.texts.index]
    whole = {"written": t.written, "start": t.start, "end": t.end, "space": t.space}
    whole["opens"] = np.diff(t.sentences.index, prepend=-1) > 0
    for name in chain(*LAYERS.values()):
        if hasattr(t, name):
            whole[name] = t.head - first if name == "head" else getattr(t, name)
    lists = {name: column.tolist() for name, column in whole.items()}  # type: ignore[attr-defined]
    return [{name: column[start:end] for name, column in lists.items()} for start, end in t.texts.bounds()]


def annotate_given(texts: Sequence[str], resources: Resources, unit: RowUnit, needs: Collection[str]) -> Tokens:
    """The table of texts that bring tokens. What a text does not bring is found as usual."""
    given = [_columns(text, resources, unit) for text in texts]
    needed = {layer: set(names) for layer, names in LAYERS.items() if layer in needs}
    wanted = set().union(*needed.values())
    if incomplete := [number for number, columns in enumerate(given) if not wanted <= columns.keys()]:
        layers = [layer for layer, names in needed.items() if any(not names <= given[n].keys() for n in incomplete)]
        bare = _table([texts[n] for n in incomplete], [given[n] for n in incomplete], resources, ())
        for number, parsed in zip(incomplete, columns_of(add_layers(bare, layers)), strict=True):
            given[number] = parsed | given[number]
    return _table(texts, given, resources, wanted)


def _columns(text: str, resources: Resources, unit: RowUnit) -> Columns:
    columns = orjson.loads(text.annotation) if isinstance(text, AnnotatedText) else {}
    if "opens" not in columns:
        (ours,) = columns_of(tokenize([text], resources, unit))
        columns = columns or ours
        starts = [start for start, opens in zip(ours["start"], ours["opens"], strict=True) if opens]
        sentence = np.searchsorted(starts[1:], columns["end"])
        columns["opens"] = (np.diff(sentence, prepend=-1) > 0).tolist()
    return columns


def _cleaned(word: str) -> str:
    return word if word.isascii() else clean(word).text.strip() or word


def _table(texts: Sequence[str], given: list[Columns], resources: Resources, names: Collection[str]) -> Tokens:
    def joined(name: str) -> list[Any]:
        return list(chain.from_iterable(columns[name] for columns in given))

    lengths = np.array([len(columns["written"]) for columns in given], np.intp)
    text_of, opens = np.repeat(np.arange(len(given)), lengths), np.array(joined("opens"), bool)
    written = Labels.of(joined("written")).transform(_cleaned)
    layers: dict[str, Any] = {name: Labels.of(joined(name)) for name in names if name != "head"}
    if "head" in names:
        layers["head"] = np.array(joined("head"), np.intp) + (np.cumsum(lengths) - lengths)[text_of]
    tokens = Tokens(
        form=forms_of(written),
        written=written,
        space=np.array(joined("space"), bool),
        start=np.array(joined("start"), np.intp),
        end=np.array(joined("end"), np.intp),
        sentences=Groups.opened_by(opens),
        sentence_texts=Groups(text_of[opens], len(given)),
        originals=texts,
        resources=resources,
    )
    return restore_case(tokens).replace(**layers)
