"""The validator at work on the stored bank."""
