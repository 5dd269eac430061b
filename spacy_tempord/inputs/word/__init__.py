"""Convert Word's `.docx` files."""
