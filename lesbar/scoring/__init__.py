"""A model at work on texts and matrices."""
