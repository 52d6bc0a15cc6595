"""spaCy's German pipelines, run in NumPy on whole batches: the same weights and answers in a fraction of the time.

`export` reads the weights through spaCy, once. The other modules mirror spaCy 3.8's forward pass without importing it.
"""
