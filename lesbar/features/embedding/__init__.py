"""Frozen encoders as features. PyTorch is imported only when a text has to be encoded."""

from lesbar.features.core import CORE
from lesbar.features.embedding.encoder import Encoder

__all__ = ["BEST", "Encoder"]

# The set `best`. docs/neural.md has what other layers and more features gain.
BEST = (
    *CORE,
    "embedding:FacebookAI/xlm-roberta-base:pool=mean:layers=4-8+12",
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1:pool=mean:layers=2-4",
)
