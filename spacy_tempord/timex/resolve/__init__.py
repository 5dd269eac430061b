"""Complete the partial dates of a document from its reference date and from its own story."""

from .clocks import read_reference
from .document import Resolver, resolve_mentions

__all__ = ["Resolver", "read_reference", "resolve_mentions"]
