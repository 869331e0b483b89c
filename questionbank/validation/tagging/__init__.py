"""Syllabi as plain values, and a question's subject, chapter, topics and difficulty."""
