"""How a feature is declared. Extraction, `lesbar features`, the reference page and the reports all read this."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.tables.recipe import Column

Compute = Callable[[Tokens], Values]
Need = Literal["syntax", "entities", "vectors", "wordnet"]
C = TypeVar("C", bound=Compute)


@dataclass(frozen=True)
class Feature:
    column: Column
    compute: Compute  # one value per text; NaN where undefined
    source: str
    needs: frozenset[Need]  # besides tokens and sentences
    sets: frozenset[str]

    @property
    def name(self) -> str:
        return self.column.name


@dataclass
class Family:
    """Features that share a prefix. `source`, `needs` and `sets` are their defaults."""

    name: str
    summary: str
    source: str
    needs: Collection[Need] = ()
    sets: Collection[str] = ()
    default: bool = True  # whether the set "default" holds it
    features: list[Feature] = field(default_factory=list, init=False, repr=False)

    def add(
        self,
        name: str,
        definition: str,
        compute: Compute,
        *,
        log: bool = False,
        version: int = 1,
        source: str | None = None,
        needs: Collection[Need] | None = None,
        sets: Collection[str] | None = None,
    ) -> None:
        """Declare the column `family.name`. Raise `version` whenever its values change."""
        column = Column(f"{self.name}.{name}", self.name, definition, str(version), log)
        memberships = {*(self.sets if sets is None else sets), *(["default"] if self.default else [])}
        needed = frozenset(self.needs if needs is None else needs)
        self.features.append(Feature(column, compute, source or self.source, needed, frozenset(memberships)))

    def feature(
        self,
        *,
        log: bool = False,
        version: int = 1,
        source: str | None = None,
        needs: Collection[Need] | None = None,
        sets: Collection[str] | None = None,
    ) -> Callable[[C], C]:
        """`add` as a decorator: the function's name names the column, and its docstring defines it."""

        def declare(compute: C) -> C:
            definition = " ".join((compute.__doc__ or "").split())
            self.add(
                compute.__name__, definition, compute, log=log, version=version, source=source, needs=needs, sets=sets
            )
            return compute

        return declare
