"""Texts to features."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from lesbar.annotation.docs import to_docs
from lesbar.engine.extraction import apply
from lesbar.engine.options import FeatureFileOptions, FeatureOptions, Options
from lesbar.engine.plan import Plan, Selection
from lesbar.features import catalog
from lesbar.features.catalog import Selectors
from lesbar.features.plugins import Plugin, PluginError
from lesbar.runs import rows
from lesbar.runs.files import run_on_files
from lesbar.runs.frames import run_on_frame
from lesbar.runs.stored import refuse_stale
from lesbar.tables.folders import Sources
from lesbar.tables.recipe import PLUGIN, Column, Recipe


def featurize(texts: Any, features: Selectors = "default", **keywords: Unpack[FeatureOptions]) -> Any:
    """The features of a text or spaCy `Doc`, an iterable or Series of them, or a frame.

    A frame comes back in its own kind, with its columns before the features. Anything else gives a pandas DataFrame
    with the caller's index. The options are those of the `featurize` command.
    """
    options = Options.of(keywords, FeatureOptions)
    return run_on_frame(_Featurizing(Plan.of(features, options)), texts, options, catalog.builtin())


def featurize_file(
    corpus: Sources,
    out: str | Path | None = None,
    features: Selectors = "default",
    *,
    shard: str | None = None,
    **keywords: Unpack[FeatureFileOptions],
) -> str | Path:
    """The `featurize` command: stream a corpus into a matrix, and return where that is."""
    options = Options.of(keywords, FeatureFileOptions, shard=shard)
    plan = Plan.of(features, options)
    request = repr([(column.name, column.version) for column in plan.selection.columns])
    return run_on_files(_Featurizing(plan), corpus, out, "features", options, request)


def list_features(features: Selectors = "default", *, plugins: Iterable[str | Path] = ()) -> list[dict[str, Any]]:
    """The declaration of each column that `featurize` gives for these options."""
    selection = Selection.of(features, Options.of({"plugins": plugins}).plugins)
    with_spans = _with_spans(selection.plugins) if selection.plugins else set()
    return [_declaration(column, with_spans) for column in selection.columns]


def _with_spans(plugins: Iterable[Plugin]) -> set[str]:
    """The columns for which a plug-in returns spans. That shows only when it runs."""
    (batch,) = apply(to_docs, ["Der Antrag, den Frau Meier gestellt hat, wird heute geprüft."], Options(cache=False))
    names: set[str] = set()
    for plugin in plugins:
        with suppress(PluginError):
            results = zip(plugin.names, plugin.results(batch.result[0]), strict=True)
            names.update(name for name, result in results if isinstance(result, list))
    return names


def _declaration(column: Column, with_spans: set[str]) -> dict[str, Any]:
    entry = {name: value for name, value in vars(column).items() if name != "provider"} | {"sets": sorted(column.sets)}
    if column.provider:
        unknown = {"needs": [], "explains": column.name in with_spans, "aggregate": None, "reads": []}
        by_length = column.provider == PLUGIN or column.family == "surprisal"  # context makes a word less surprising
        return entry | unknown | {"source": column.provider, "length_dependent": by_length}
    feature = catalog.builtin()[column.name]
    return entry | {
        "needs": sorted(feature.needs),
        "explains": feature.explains,
        "aggregate": feature.aggregate_name,
        "reads": feature.reads,
        "source": feature.source,
        "length_dependent": feature.length_dependent,
    }


@dataclass(frozen=True)
class _Featurizing(rows.Task):
    plan: Plan
    measures = True

    def start(self, given: rows.Input, options: Options) -> tuple[Recipe | None, Iterator[rows.Output]]:
        plan = replace(self.plan, options=rows.with_unit(options, given))
        copied = rows.copied_columns(
            given, options, [*plan.names, *([rows.ERROR_NOTE] if options.on_error == "skip" else [])]
        )
        recipe = rows.output_recipe(given, copied, plan.recipe(given.text_column), options)
        refuse_stale(given, copied, plan.options)
        return recipe, rows.joined(rows.extracted(given, plan), given, copied, options)

    def fingerprint(self) -> str | None:
        return self.plan.fingerprint()
