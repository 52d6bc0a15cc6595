"""Frozen encoders as features. PyTorch is imported only when a text has to be encoded."""

from lesbar.encoders.encoder import Encoder

__all__ = ["Encoder"]
