"""Labelled text made from templates."""
