"""Between spaCy's `Doc`s and the token table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from lesbar.annotation.arrays import Groups, Labels
from lesbar.annotation.tokens import Tokens
from lesbar.resources.choice import Resources

if TYPE_CHECKING:
    from spacy.tokens import Doc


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
        sentences=Groups(np.cumsum(opens_sentence) - 1, int(opens_sentence.sum())),
        sentence_texts=Groups(texts[opens_sentence], len(docs)),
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
