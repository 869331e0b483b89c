"""A paper and its companions as Word and PDF files."""
