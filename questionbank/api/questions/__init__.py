"""Adding questions, changing them and deciding on them, each with its history."""
