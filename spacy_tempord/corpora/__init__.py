"""Readers for the public corpora, and fetching them."""
