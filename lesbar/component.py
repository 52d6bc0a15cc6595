"""The spaCy component. Every spaCy program imports this module through an entry point, so it stays light."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

import lesbar


class Component:
    """Fills `doc.user_data["lesbar"]` with the values that `lesbar.featurize` gives for `doc.text`."""

    def __init__(self, **options: Any) -> None:
        self.options = options

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            # spaCy has `n_process` for workers.
            matrix = lesbar.featurize([doc.text for doc in batch], jobs=1, **self.options)
            names = matrix.columns.tolist()
            for doc, values in zip(batch, matrix.to_numpy().tolist(), strict=True):
                doc.user_data["lesbar"] = dict(zip(names, values, strict=True))
                yield doc


@Language.factory(
    "lesbar",
    default_config={"features": "default", "unit": "text", "spacy_model": None, "wordnet": None, "cache": True},
)
def make_component(
    nlp: Language, name: str, features: Any, unit: str, spacy_model: str | None, wordnet: str | None, cache: bool
) -> Component:
    return Component(features=features, unit=unit, spacy_model=spacy_model, wordnet=wordnet, cache=cache)
