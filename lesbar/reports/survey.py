"""Everything that the report on a matrix shows, as numbers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse.linalg import svds

from lesbar.errors import LesbarError
from lesbar.models.columns import is_encoded
from lesbar.reports import clusters, correlations
from lesbar.reports.correlations import Floats, Integers, Pair, Ranks
from lesbar.reports.distributions import Distribution, describe
from lesbar.reports.relation import Relation, Variable, relate
from lesbar.tables.recipe import Column

MOST_FEATURES = 2000  # time and the page's size grow with the square
MOST_RANKED_ROWS = 20_000  # for Spearman between features, which ranks anew for each pattern of gaps


Read = Callable[[str], Floats]  # a column by its name; one at a time spares a copy of a large matrix


@dataclass(frozen=True)
class Survey:
    """Arrays follow `features`, which is clustered by family."""

    title: str
    rows: int
    ranked_rows: int
    features: list[Column]
    constant: list[Column]
    distributions: list[Distribution]
    between: Pair
    shared_rows: Floats
    family: Integers  # each feature's index in `families`
    families: list[str]
    redundant: list[Integers]
    length_name: str
    with_length: Pair | None
    length_dependent: Collection[str]  # by their declaration
    relation: Relation | None

    @property
    def ranking(self) -> Integers:
        """The features, those most related to the target first."""
        return self.relation.effects.ranking if self.relation else np.arange(len(self.features))


def survey(
    title: str,
    declared: Sequence[Column],
    read: Read,
    *,
    target: Variable | None,
    length: Variable | None,
    length_dependent: Collection[str] = (),
) -> Survey:
    features, constant, columns = varying(declared, read)
    rows = columns.shape[1]
    pearson, shared = correlations.pearson_matrix(columns)
    ranked = columns
    if rows > MOST_RANKED_ROWS:
        ranked = columns.take(np.sort(np.random.default_rng(0).choice(rows, MOST_RANKED_ROWS, replace=False)), axis=1)
    spearman = correlations.spearman_matrix(ranked)

    order = clusters.family_order(spearman, shared, np.unique([f.family for f in features], return_inverse=True)[1])
    square = np.ix_(order, order)
    features = [features[index] for index in order]
    families = list(dict.fromkeys(feature.family for feature in features))
    ranks = [Ranks(columns[index]) for index in order]
    held = length.values if length else None
    return Survey(
        title=title,
        rows=rows,
        ranked_rows=ranked.shape[1],
        features=features,
        constant=constant,
        distributions=[describe(columns[index]) for index in order],
        between=Pair(pearson[square], spearman[square]),
        shared_rows=shared[square],
        family=np.array([families.index(feature.family) for feature in features]),
        families=families,
        redundant=clusters.redundant_groups(spearman[square], shared[square]),
        length_name=length.name if length else "",
        with_length=None if held is None else correlations.against(ranks, held),
        length_dependent=length_dependent,
        relation=relate(target, ranks, held) if target else None,
    )


def varying(declared: Sequence[Column], read: Read) -> tuple[list[Column], list[Column], Floats]:
    """The features that vary, those that do not, and the values of the former. A block counts as one feature."""
    rows = len(read(declared[0].name))
    if rows < correlations.FEWEST_ROWS:
        raise LesbarError(
            f"Correlations need at least {correlations.FEWEST_ROWS} rows, and the matrix has {rows}. "
            "For one row per sentence, featurize with --per-sentence."
        )
    parts: dict[tuple[str, str], list[Column]] = defaultdict(list)
    for column in declared:
        is_dimension = is_encoded(column) or column.name.startswith("meanvector.")  # which means nothing alone
        parts[column.family, "" if is_dimension else column.name].append(column)
    if len(parts) > MOST_FEATURES:
        raise LesbarError(
            f"A report shows at most {MOST_FEATURES:,} features, not {len(parts):,}. Choose some with --features."
        )
    features: list[Column] = []
    constant: list[Column] = []
    columns = np.empty((len(parts), rows))
    for part in parts.values():
        column, cells = _block(part, read) if len(part) > 1 else (part[0], read(part[0].name))
        columns[len(features)] = cells
        (features if _varies(cells) else constant).append(column)
    if not features:
        raise LesbarError("No feature varies between the rows, so none can correlate. Report on different texts.")
    return features, constant, columns[: len(features)]


def _block(block: list[Column], read: Read) -> tuple[Column, Floats]:
    """A block of columns as its first principal component."""
    first, vectors = block[0], np.array([read(column.name) for column in block]).T
    family = first.name.partition(".")[0]
    definition = f"A block of {vectors.shape[1]:,} columns"
    complete = np.isfinite(vectors).all(axis=1)
    scores = np.full(len(vectors), np.nan)
    if not complete.all():
        vectors = vectors.T.compress(complete, axis=1).T
    if len(vectors) > 1 and np.ptp(vectors, axis=0).any():
        vectors -= vectors.mean(axis=0)
        left, (singular,), (axis,) = svds(vectors, k=1, random_state=0)
        scores[complete] = left[:, 0] * singular * np.sign(axis[np.abs(axis).argmax()])
        share = singular**2 / np.einsum("ij,ij", vectors, vectors)
        definition += f", shown by its first principal component ({share:.0%} of its variance; the sign is arbitrary)"
    definition += ". `lesbar evaluate` shows what the whole block predicts."
    return Column(f"{first.provider or first.family} (PC 1)", family, definition), scores


def _varies(values: Floats) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))
