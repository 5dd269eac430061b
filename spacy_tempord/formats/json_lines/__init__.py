"""The JSON Lines export, which is also the annotation format."""
