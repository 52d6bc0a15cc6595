"""Runs a task over an input: a file, a set of shards, or texts in memory."""
