"""Fetch and read labelled data sets."""
