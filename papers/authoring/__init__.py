"""New questions: from generators that need no network, and from a language model if one is connected."""
