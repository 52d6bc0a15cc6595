"""How a column is declared. Extraction, `explain`, `lesbar features`, the reference page and the reports read this."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.features.aggregators import Aggregate, Compute, Formula
from lesbar.features.sets import CHOSEN, PUBLISHED
from lesbar.tables.recipe import Column

Need = Literal["syntax", "entities", "vectors", "wordnet"]


@dataclass(frozen=True, eq=False)
class Feature:
    column: Column
    compute: Compute  # one value per text; NaN where undefined
    source: str
    needs: frozenset[Need]  # besides tokens and sentences
    length_dependent: bool  # whether a longer text of the same kind has another value

    def __call__(self, t: Tokens) -> Values:
        return self.compute(t)

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def explains(self) -> bool:
        """Whether the column follows from spans of its own."""
        return isinstance(self.compute, Aggregate)

    @property
    def aggregate_name(self) -> str | None:
        return getattr(self.compute, "kind", None)

    @property
    def reads(self) -> list[str]:
        """The columns of a formula."""
        return list(dict.fromkeys(_columns_read(self.compute)))


def _columns_read(compute: Compute) -> Iterator[str]:
    for part in compute.inputs if isinstance(compute, Formula) else ():
        yield from [part.name] if isinstance(part, Feature) else _columns_read(part)


@dataclass
class Family:
    """Columns that share a prefix. `source`, `needs`, `version` and `log` are their defaults."""

    name: str
    summary: str
    source: str = "lesbar"  # a column of a published set credits what `published.toml` says
    needs: Collection[Need] = ()
    version: int = 1
    log: bool = False  # whether models read the logarithm, as they do of every count and sum
    default: bool = True  # whether the set "default" holds it
    features: list[Feature] = field(default_factory=list, init=False, repr=False)

    def add(
        self,
        name: str,
        definition: str,
        compute: Compute,
        *,
        version: int | None = None,
        log: bool | None = None,
        length_dependent: bool | None = None,
        source: str | None = None,
        needs: Collection[Need] | None = None,
    ) -> None:
        """Declare the column `family.name`. Raise `version` with a correction; a new definition takes a new name.

        Counts, sums and extremes are `length_dependent` unless stated otherwise.
        """
        kind = getattr(compute, "kind", None)
        if log is None:
            log = self.log or kind in ("count", "sum")
        if length_dependent is None:
            length_dependent = kind in ("count", "sum", "max", "min")
        name = f"{self.name}.{name}"
        memberships = {published for published, sources in PUBLISHED.items() if name in sources}
        source = source or next((sources[name] for sources in PUBLISHED.values() if name in sources), self.source)
        memberships |= {key for key, names in CHOSEN.items() if name in names}
        if self.default:
            memberships |= {"default"} if length_dependent else {"default", "length_free"}
        column = Column(name, self.name, definition, str(version or self.version), log, sets=tuple(sorted(memberships)))
        needed = frozenset(self.needs if needs is None else needs)
        self.features.append(Feature(column, compute, source, needed, length_dependent))

    def __getitem__(self, name: str) -> Feature:
        """A column, for a formula to read."""
        return {feature.name: feature for feature in self.features}[f"{self.name}.{name}"]
