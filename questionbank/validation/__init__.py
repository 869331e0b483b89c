"""Completeness, quality, duplicates, topics and difficulty of a question. Plain Python; never alters the text."""
