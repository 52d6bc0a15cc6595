"""Syntactic constructions, each found once: families count them, and reports mark them."""
