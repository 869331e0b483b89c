"""After the exam: the bubble sheet, reading it, scores, and what the answers say of each question."""
