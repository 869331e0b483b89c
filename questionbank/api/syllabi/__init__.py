"""Reading and changing syllabi."""
