"""A page reader turns one page into pieces of text and drawings: a text layer, OCR, LlamaParse or marked-up text."""
