"""Find a spaCy pipeline's folder, without importing spaCy or the pipeline's package."""

import importlib.util
from pathlib import Path
from typing import Any

import orjson

from lesbar.errors import LesbarError
from lesbar.resources.spacy_release import DEFAULT


def locate(name: str | None) -> Path:
    """The folder with `config.cfg`, for a package name or a folder. The default pipeline is fetched if need be."""
    folder = find(name)
    if folder is None and _is_default(name):
        from lesbar.resources.spacy_fetching import fetch

        folder = fetch(DEFAULT)
    if folder is None:
        raise LesbarError(
            f"The spaCy pipeline '{name}' is neither an installed package nor a folder with a config.cfg. "
            f"Install it (python -m spacy download NAME), or leave out --spacy-model to use {DEFAULT.name}."
        )
    language = _meta(folder)["lang"]
    if language != "de":
        raise LesbarError(
            f"The spaCy pipeline {describe(folder)} is for the language '{language}', and lesbar needs a German one. "
            f"Leave out --spacy-model to use {DEFAULT.name}."
        )
    return folder


def find(name: str | None) -> Path | None:
    """As `locate`, but it fetches nothing."""
    package = DEFAULT.name if _is_default(name) else str(name)
    # A dotted name would make `find_spec` import its parent.
    spec = importlib.util.find_spec(package) if package.isidentifier() else None
    places = [Path(place) for place in spec.submodule_search_locations or ()] if spec and spec.origin else []
    if name is not None:
        places.append(Path(name).expanduser())
    for place in places:
        for config in (place / "config.cfg", *sorted(place.glob("*-*/config.cfg"), reverse=True)):
            if config.is_file():
                return config.parent.resolve()
    return DEFAULT.folder if _is_default(name) and DEFAULT.is_fetched() else None


def describe(folder: Path) -> str:
    """Such as `de_core_news_lg-3.8.0`."""
    meta = _meta(folder)
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def _is_default(name: str | None) -> bool:
    return name in (None, DEFAULT.name, DEFAULT.label)


def _meta(folder: Path) -> dict[str, Any]:
    try:
        meta = orjson.loads((folder / "meta.json").read_bytes())
        return {key: meta[key] for key in ("lang", "name", "version")}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise LesbarError(f"The spaCy pipeline in {folder} has no readable meta.json. Install it again.") from error
