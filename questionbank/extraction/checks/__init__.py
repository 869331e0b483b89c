"""Checks of a reading that know nothing of the paper's layout."""
