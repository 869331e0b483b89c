"""After the exam: groups, their work, its results, and what the bank learns from them."""
