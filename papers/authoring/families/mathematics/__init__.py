"""Question families for Class 10 Mathematics, a module for each chapter."""
