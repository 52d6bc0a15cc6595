"""The downloaded resources and the feature cache."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from lesbar.api.featurize import featurize
from lesbar.engine.cache import Cache
from lesbar.errors import LesbarError
from lesbar.resources import spacy_model, wordnet
from lesbar.resources.home import home, remove_doubtful_indexes
from lesbar.resources.spacy_release import DEFAULT, checksum_of


def list_resources() -> dict[str, Path | None]:
    """Where each resource is; None if it has not been fetched."""
    return {DEFAULT.name: spacy_model.find(None), "odenet": home() if wordnet.fetched() else None}


def fetch_resources(names: Iterable[str] = ()) -> None:
    """Fetch and index them now, so that later runs need no network. Without names, what the default features need."""
    needing = {DEFAULT.name: "default", "odenet": "wordnet", "wordnet": "wordnet", "best": "best"}
    names = [name.lower() for name in names] or [DEFAULT.name]
    if unknown := [name for name in names if name not in needing]:
        raise LesbarError(f"There is no resource '{unknown[0]}'. Choose among {DEFAULT.name}, odenet and best.")
    featurize(["Das Bürgeramt hat zu. Es öffnet morgen."], [needing[name] for name in names], cache=False)


def verify_resources() -> list[str]:
    """Check the indexes and the fetched pipeline, and return the names of what was in doubt.

    That is removed, so the next run builds or fetches it again. The cache is then cleared too, since it may hold
    values that were made from it.
    """
    try:
        removed = [f"index '{name}'" for name in dict.fromkeys(remove_doubtful_indexes())]
        if DEFAULT.folder.exists() and checksum_of(DEFAULT.folder) != DEFAULT.sha256:
            shutil.rmtree(DEFAULT.folder)
            removed.append(DEFAULT.name)
    except OSError as error:
        Cache.from_environment().clear()
        raise LesbarError(f"Cannot repair {error.filename}: {error.strerror}. Delete it yourself.") from error
    if removed:
        Cache.from_environment().clear()
    return removed
