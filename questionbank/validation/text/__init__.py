"""How texts are compared: by their words, their answers and their meaning."""
