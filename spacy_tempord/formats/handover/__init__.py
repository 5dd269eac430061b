"""A chronology as a table for someone else to read: Excel, Word and Markdown."""
