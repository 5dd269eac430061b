"""Tie events to the times that date them, in plain Python."""
