"""One file or folder for each format that we write, with what reads it back."""
