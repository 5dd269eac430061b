"""A user's corrections: their file, how they are tied to words, and how they reach a Doc."""
