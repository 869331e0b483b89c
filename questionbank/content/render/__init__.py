"""A question in HTML, Word and Typst."""
