"""The token table: a batch of texts as flat columns, with one entry per token."""

import copy
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Labels, Mask
from lesbar.lazy import cached_property
from lesbar.resources.choice import Resources

P = ParamSpec("P")
T = TypeVar("T")

LAYERS = {"syntax": ("lemma", "pos", "tag", "morph", "dep", "head"), "entities": ("entity",)}
WORD = r"[^\W_]"  # what a reader would count: a form with a letter or a digit


@dataclass(kw_only=True, eq=False, repr=False)
class Tokens:
    """Tokens in reading order. White space is never a token, and a text may have none.

    The columns of a layer exist only once that layer has been annotated.
    """

    form: Labels  # as the parser and the look-ups see it: "Lehrerinnen", "Bundestag"; `OPAQUE` for a URL
    written: Labels  # with gender marks and mediopunkt: "Lehrer:innen", "Bundes·tag"
    space: Mask  # whether white space follows
    start: Indices  # offsets into the original text
    end: Indices
    sentences: Groups  # tokens by sentence
    sentence_texts: Groups  # sentences by text
    resources: Resources
    originals: Sequence[str] = ()  # the input's texts, which the offsets point into
    runs_on: Mask | None = None  # per sentence: whether it goes on with the one before it, in or after a list
    # The layer "syntax". A sentence usually has one root, but may have several.
    lemma: Labels = field(init=False)
    pos: Labels = field(init=False)  # Universal POS
    tag: Labels = field(init=False)  # STTS
    morph: Labels = field(init=False)  # "Case=Nom|Number=Sing"
    dep: Labels = field(init=False)  # TIGER labels, and "ROOT"
    head: Indices = field(init=False)  # the position of the head in this table; a root's own
    # The layer "entities".
    entity: Labels = field(init=False)  # "B-PER", "I-PER", ... or "O"

    def __post_init__(self) -> None:
        self.source = np.arange(self.sentence_texts.size)  # per text, its place in `originals`
        self.memo: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.space)

    @cached_property
    def texts(self) -> Groups:
        """Tokens by text."""
        return self.sentence_texts[self.sentences.index]

    def by_sentence(self, *, keep_empty: bool = True) -> "Tokens":
        """The same tokens, with each sentence as a text of its own. An empty text stays one, or else goes."""
        empty = (self.sentence_texts.count() == 0) & keep_empty
        places = np.arange(self.sentences.size) + np.cumsum(empty)[self.sentence_texts.index]
        source = np.repeat(self.source, self.sentence_texts.count() + empty)
        return self.replace(sentence_texts=Groups(places, len(source)), source=source)

    def only(self, sentences: Mask) -> "Tokens":
        """These sentences in their texts, without any layer."""
        kept = sentences[self.sentences.index]
        return Tokens(
            form=self.form[kept].compact(),
            written=self.written[kept].compact(),
            space=self.space[kept],
            start=self.start[kept],
            end=self.end[kept],
            sentences=Groups((np.cumsum(sentences) - 1)[self.sentences.index[kept]], int(sentences.sum())),
            sentence_texts=self.sentence_texts[sentences],
            originals=self.originals,
            resources=self.resources,
        )

    def joined(self, continues: Mask | None) -> "Tokens":
        """With these sentences as parts of the ones before them. Call it before a layer is added."""
        if continues is None or not continues.any():
            return self
        sentences = Groups.opened_by(~continues)[self.sentences.index]
        return self.replace(sentences=sentences, sentence_texts=self.sentence_texts[~continues], runs_on=None)

    def forget(self) -> None:
        """Free what was derived. Spans refer back to their table, so it would wait for the garbage collector."""
        self.memo.clear()

    def replace(self, **columns: Any) -> "Tokens":
        """A table with these columns added or changed."""
        changed = copy.copy(self)
        vars(changed).update(columns, memo={})
        vars(changed).pop("texts", None)
        return changed


def derived(function: Callable[Concatenate[Tokens, P], T]) -> Callable[Concatenate[Tokens, P], T]:
    """Compute once per table and positional arguments. Callers share the result, so they must not change it."""

    @wraps(function)
    def remembered(tokens: Tokens, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, *kwargs.items()) if args or kwargs else function
        if (found := tokens.memo.get(key)) is None:
            found = tokens.memo[key] = function(tokens, *args, **kwargs)
        return found

    return remembered


@derived
def is_word(t: Tokens) -> Mask:
    return t.form.search(WORD)


@derived
def has_morph(t: Tokens, feature: str) -> Mask:
    """Whether the token has a morphological feature, such as "Case=Gen"."""
    return t.morph.map(lambda morph: feature in morph.split("|"), bool)
