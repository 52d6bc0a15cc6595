"""Frozen encoders as features. PyTorch is imported only when a text has to be encoded."""

from lesbar.features.embedding.encoder import Encoder

__all__ = ["BEST", "Encoder"]

# The selectors of the set `best`.
BEST = ("default", "meanvector", "embedding:FacebookAI/xlm-roberta-base:pool=mean:layers=0-6")
