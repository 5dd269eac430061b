"""Training data, corpus readers and evaluation."""
