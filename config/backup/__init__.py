"""Writing, keeping and restoring backups, and checking what is stored."""
