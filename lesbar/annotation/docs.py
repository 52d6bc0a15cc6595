"""Between spaCy's `Doc`s and the token table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np

from lesbar.annotation.arrays import Groups, Labels
from lesbar.annotation.tokens import Tokens
from lesbar.resources.choice import Resources

if TYPE_CHECKING:
    from spacy.tokens import Doc

_origins: "WeakKeyDictionary[Doc, tuple[Tokens, int]]" = WeakKeyDictionary()


def origin(doc: "Doc") -> tuple[Tokens, int] | None:
    """The table that `to_docs` made a `Doc` from, and where its first token is in it. None for any other `Doc`."""
    return _origins.get(doc)


def from_docs(docs: Sequence["Doc"], resources: Resources) -> Tokens:
    """The table of parsed `Doc`s, each as one text, without our corrections."""
    tokens = [token for doc in docs for token in doc]
    texts = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
    opens_sentence = np.array([bool(token.is_sent_start) for token in tokens], bool)
    form = Labels.of([token.text for token in tokens])
    start = np.array([token.idx for token in tokens], np.intp)
    return Tokens(
        form=form,
        written=form,
        space=np.array([bool(token.whitespace_) for token in tokens], bool),
        start=start,
        end=start + form.map(len, np.intp),
        sentences=Groups.opened_by(opens_sentence),
        sentence_texts=Groups(texts[opens_sentence], len(docs)),
        originals=[doc.text for doc in docs],
        resources=resources,
    ).replace(
        lemma=Labels.of([token.lemma_ or token.text for token in tokens]),
        pos=Labels.of([token.pos_ for token in tokens]),
        tag=Labels.of([token.tag_ for token in tokens]),
        morph=Labels.of([str(token.morph) for token in tokens]),
        dep=Labels.of([token.dep_ for token in tokens]),
        head=np.array([position + token.head.i - token.i for position, token in enumerate(tokens)], np.intp),
        entity=Labels.of([f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "O" for token in tokens]),
    )


def to_docs(t: Tokens) -> list["Doc"]:
    """One `Doc` per text, with our tokens, sentences and corrections, and the pipeline's word vectors."""
    from spacy.tokens import Doc

    # spaCy starts a sentence at each root, so a sentence's further roots hang from its first.
    is_root = t.head == np.arange(len(t))
    first_root = t.sentences.min(np.arange(len(t)), is_root).astype(np.intp)[t.sentences.index]
    head = np.where(is_root, first_root, t.head)
    further = np.flatnonzero(head != t.head)
    labels = {"words": t.form, "lemmas": t.lemma, "pos": t.pos, "tags": t.tag, "morphs": t.morph, "ents": t.entity}
    labels["deps"] = t.dep.replaced(further, ["dep"] * len(further))
    columns = {name: column.tolist() for name, column in labels.items()} | {"spaces": t.space.tolist()}
    vocab = _vocab(t)
    docs = [
        Doc(vocab, heads=(head[a:b] - a).tolist(), **{name: column[a:b] for name, column in columns.items()})
        if b > a
        else Doc(vocab)
        for a, b in t.texts.bounds()
    ]
    _origins.update((doc, (t, first)) for doc, first in zip(docs, t.texts.starts().tolist(), strict=True))
    return docs


def _vocab(t: Tokens) -> Any:
    """A new one for each batch, as a vocabulary never forgets a string."""
    from spacy.lang.de import German
    from spacy.vectors import Vectors
    from spacy.vocab import create_vocab

    vocab, vectors = create_vocab("de", German.Defaults), t.resources.vectors
    if vectors.data.size:
        vocab.vectors = Vectors(strings=vocab.strings, data=vectors.data[:1], attr=vectors.attr)
        vocab.vectors.data = vectors.data  # past the constructor, which would list every row as free
        vocab.vectors.key2row = vectors.row_of_key
    return vocab
