"""Thinc architectures. The torch modules inside them are in `modules`."""
