"""Outlook's `.msg` files."""

import io
from email.utils import format_datetime
from typing import Any

from olefile import OleFileIO
from oxmsg import Message
from oxmsg.storage import Storage, Stream

from ...errors import CorpusError
from ..web_pages import convert_html
from .messages import Mail, mail_text

#: The numbers of MAPI properties.
_SENDER, _TO, _CC, _SHORT_FILE_NAME, _DELIVERED = 0x0C1A, 0x0E04, 0x0E03, 0x3704, 0x0E06
_ATTACHED_MAIL = "__substg1.0_3701000D"


def _as_root(storage: Any) -> Any:
    """The properties of an attached mail have a header that is shorter by eight bytes."""
    streams = [
        Stream(one.path, one.bytes_[:24] + bytes(8) + one.bytes_[24:])
        if one.name.startswith("__properties")
        else one
        for one in storage.streams
    ]
    return Storage(storage.path, tuple(streams), storage.storages)


def _read(storage: Any, name: str) -> Mail:
    message = Message(storage)
    if message.message_class == "IPM.Note.SMIME":
        raise CorpusError(f"{name} is encrypted. Open it in Outlook, and save its text.")
    properties = message.properties
    sent = message.sent_date or properties.date_prop_value(_DELIVERED)
    # The header has the sender's own clock, and the property only UTC.
    written = {key.lower(): one for key, one in message.message_headers.items()}.get("date")
    header = {
        "From": properties.str_prop_value(_SENDER) or message.sender,
        "To": properties.str_prop_value(_TO),
        "Cc": properties.str_prop_value(_CC),
        "Date": written or (sent and format_datetime(sent)),
        "Subject": message.subject,
    }
    body = message.body or ""
    if not body.strip("\0 \r\n") and message.html_body:
        body = convert_html(message.html_body, name).text
    elif not body and any(one.name.startswith("__substg1.0_1009") for one in storage.streams):
        raise CorpusError(f"{name} has its body only as RTF. Save it from Outlook as plain text.")
    attachments: list[tuple[str, bytes | Mail]] = []
    for one, folder in zip(message.attachments, storage.iter_attachment_storages(), strict=True):
        inner = next((it for it in folder.storages if it.name == _ATTACHED_MAIL), None)
        if inner and any(it.name.startswith("__properties") for it in inner.streams):
            attachments.append(("message.msg", _read(_as_root(inner), name)))
        else:
            file_name = one.file_name or one.properties.str_prop_value(_SHORT_FILE_NAME)
            attachments.append(((file_name or "attachment").strip("\0"), one.file_bytes or b""))
    fields = {key: str(one).strip("\0") for key, one in header.items() if one}
    return Mail(mail_text(fields, body.replace("\0", "")), attachments)


def convert_msg(data: bytes, name: str) -> Mail:
    with OleFileIO(io.BytesIO(data)) as container:
        return _read(Storage.from_ole(container), name)
