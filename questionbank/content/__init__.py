"""The question draft, its markup, and its JSON, HTML, Word and Typst forms. Plain Python."""
