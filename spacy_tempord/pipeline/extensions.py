"""Importing this registers the extensions, with the timeline that users get."""

from ..annotations.extensions import register_extensions
from ..formats.notebook import Timeline

register_extensions(Timeline)
