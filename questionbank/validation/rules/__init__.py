"""Checks that look at one question alone."""
