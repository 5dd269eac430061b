"""The TimeML export."""
