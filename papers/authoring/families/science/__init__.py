"""Question families for Class 10 Science."""
