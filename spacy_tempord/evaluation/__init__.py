"""Score a pipeline, and compare two."""
