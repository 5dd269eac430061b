"""Scores for events, time expressions and relations, and tests of significance."""
