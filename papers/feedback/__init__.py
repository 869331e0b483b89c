"""From what a teacher says about a paper to changes of exactly those questions."""
