"""Convert the text layer of PDF files."""
