"""The extensions, and the only code that touches `Doc.user_data`."""
