"""Frozen encoders as features. Their libraries are imported only when a text has to be encoded."""

from lesbar.encoders.encoder import Encoder

__all__ = ["Encoder"]
