"""Skills of classes 6 to 9. `books.toml` gives them to chapters."""
