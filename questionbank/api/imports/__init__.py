"""From an uploaded file to a batch of questions, and the answer keys that follow it."""
