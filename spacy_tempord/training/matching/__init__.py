"""Fit the matcher that finds one event in several documents."""
