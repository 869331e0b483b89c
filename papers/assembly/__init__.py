"""From a blueprint and candidate questions to a paper, and the independent check of the result."""
