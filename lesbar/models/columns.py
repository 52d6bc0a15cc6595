"""What the models know of a column from its name."""

from collections.abc import Iterable, Sequence

from lesbar.tables.recipe import Column

EMBEDDING = "embedding"


def describe(names: Iterable[str], declared: Sequence[Column] = ()) -> tuple[Column, ...]:
    """Each name's declaration: the given one, else the built-in one, else a bare one."""
    from lesbar.features.catalog import builtin

    known = {name: feature.column for name, feature in builtin().items()} | {c.name: c for c in declared}
    return tuple(known.get(name) or _undeclared(name) for name in names)


def _undeclared(name: str) -> Column:
    return Column(name, EMBEDDING if name.startswith(f"{EMBEDDING}.") else "other", version="")
