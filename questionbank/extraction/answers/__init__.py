"""Keys and written answers, wherever they are printed, and which question each belongs to."""
