"""Frozen models as providers of features. Their libraries are imported only when a text has to be read."""

from lesbar.encoders.encoder import Encoder
from lesbar.encoders.surprisal import Surprisal

Provider = Encoder | Surprisal
_PROVIDERS: dict[str, type[Provider]] = {"embedding:": Encoder, "surprisal:": Surprisal}

__all__ = ["Encoder", "Provider", "Surprisal", "is_provider", "provider_of"]


def is_provider(selector: str) -> bool:
    return selector.lower().startswith(tuple(_PROVIDERS))


def provider_of(selector: str) -> Provider:
    return _PROVIDERS[selector[: selector.index(":") + 1].lower()].parse(selector)
