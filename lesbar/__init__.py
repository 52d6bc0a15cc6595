"""The linguistic feature engine for German."""

__version__ = "0.1.0"
