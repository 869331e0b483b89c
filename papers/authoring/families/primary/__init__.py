"""Question families for the arithmetic of classes 1 to 5."""
