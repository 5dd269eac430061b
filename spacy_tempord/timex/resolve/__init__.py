"""Complete the partial dates of a document from its reference date and from its own story."""

from .document import read_reference, resolve_mentions

__all__ = ["read_reference", "resolve_mentions"]
