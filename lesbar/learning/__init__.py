"""From a matrix to the rows, columns and target that a model learns from."""
