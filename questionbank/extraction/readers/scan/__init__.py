"""Scanned and photographed pages, read offline. `reader.py` runs the steps. Lengths are pixels, unless named points."""
