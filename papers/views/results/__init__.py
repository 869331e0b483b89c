"""The pages of groups and results."""
