"""Where papers get their questions: the bank and the generators."""
