"""Finish an Office file."""

import io
import zipfile

from ...inputs.own_outputs import PROPERTIES, package_mark
from .rows import TITLE

_PROPERTIES = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/" \
xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties">\
<dc:title>{}</dc:title><dc:description>{}</dc:description></cp:coreProperties>"""


def marked_package(saved: io.BytesIO) -> bytes:
    """Mark the file as ours. It keeps no time or author, so one table always gives one file."""
    output = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(output, "w") as target:
        properties = _PROPERTIES.format(TITLE, package_mark(source))
        for name in source.namelist():
            data = properties if name == PROPERTIES else source.read(name)
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return output.getvalue()
