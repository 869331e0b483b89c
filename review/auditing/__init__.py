"""The rules of an audit: its contract, exhibits, blind answers and defects."""
