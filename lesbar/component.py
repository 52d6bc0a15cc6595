"""The spaCy component. Every spaCy program imports this module through an entry point, so it stays light."""

import multiprocessing
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


class Component:
    """Fills `doc.user_data["lesbar"]` with the values that `lesbar.featurize` gives for `doc.text`."""

    def __init__(self, features: Any, **options: Any) -> None:
        self.features, self.options = features, options

    def __call__(self, doc: Doc) -> Doc:
        (doc,) = self.pipe([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """The engine makes its own batches."""
        from lesbar.engine.extraction import extract
        from lesbar.engine.options import Options
        from lesbar.engine.plan import Plan

        waiting: deque[Doc] = deque()

        def texts() -> Iterator[str]:
            for doc in docs:
                waiting.append(doc)
                yield doc.text

        jobs = 1 if multiprocessing.parent_process() else None  # with `n_process`, spaCy has started the workers
        plan = Plan.of(self.features, Options.of({**self.options, "jobs": jobs}))
        for batch in extract(texts(), plan):
            for values in batch.values.tolist():
                doc = waiting.popleft()
                doc.user_data["lesbar"] = dict(zip(plan.names, values, strict=True))
                yield doc


@Language.factory(
    "lesbar",
    default_config={"features": "default", "unit": "text", "spacy_model": None, "wordnet": None, "cache": True},
)
def make_component(
    nlp: Language, name: str, features: Any, unit: str, spacy_model: str | None, wordnet: str | None, cache: bool
) -> Component:
    return Component(features=features, unit=unit, spacy_model=spacy_model, wordnet=wordnet, cache=cache)
