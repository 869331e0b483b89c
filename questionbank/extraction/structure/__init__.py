"""What a paper's lines form: numbering, directions, passages, options, parts and marks."""
