"""Finding the questions that a new one may repeat, and judging whether it does."""
