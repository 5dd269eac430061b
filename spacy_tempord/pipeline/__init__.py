"""The three components, their factories and their pretrained weights."""
