"""What happened in which order, and when: temporal ordering for spaCy."""
