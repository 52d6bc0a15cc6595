"""spaCy's German pipelines, run in ONNX Runtime on whole batches: the same weights and answers, but faster.

`export` reads the weights through spaCy, once. The other modules mirror spaCy 3.8's forward pass without importing it.
"""
