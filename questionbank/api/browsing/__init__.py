"""Finding questions and taking them out. Nothing here changes a question."""
