"""A mail's header and body as text, with its attachments apart."""

import codecs
import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.message import EmailMessage
from typing import Any, NamedTuple

from ...errors import CorpusError
from ..text_files import UNDECODED, decode
from ..web_pages import convert_html

FIELDS = ("From", "To", "Cc", "Date", "Subject")
#: Mail that claims one of these is often in UTF-8 or Windows-1252.
_VAGUE_CHARSET = re.compile("|us-ascii|iso-8859-1|.*unknown.*|default.*|ansi")
#: The mail standard says which century such a year is in.
_SHORT_YEAR = re.compile(r"(\d [A-Za-z]{3} )(\d\d)(?= \d\d:)")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


class Mail(NamedTuple):
    text: str
    #: Each one's file name, and its bytes or the mail that it is.
    attachments: list[tuple[str, "bytes | Mail"]]


def mail_text(header: dict[str, str], body: str) -> str:
    lines = [f"{field}: {' '.join(header[field].split())}" for field in FIELDS if header.get(field)]
    body = re.sub(r"\r\n?", "\n", body.replace("\xa0", " ")).strip("\n").rstrip()
    return UNDECODED.sub("\ufffd", "\n\n".join(filter(None, ["\n".join(lines), body])) + "\n")


def _unflow(text: str, drops_space: bool) -> str:
    """Join the lines of `format=flowed`, where a space at a line's end says that it goes on."""
    pieces: list[str] = []
    open_at = None
    for line in text.splitlines():
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        flows = words.endswith(" ") and words != "-- "
        if open_at != depth:
            pieces.append("\n" + ">" * depth + " " * bool(depth and words))
        pieces.append(words[:-1] if flows and drops_space else words)
        open_at = depth if flows else None
    return "".join(pieces)


def _body(part: Any, name: str) -> str:
    if _VAGUE_CHARSET.fullmatch(part.get_content_charset("")):
        text = decode(part.get_payload(decode=True), name)
    else:
        text = part.get_content()
    if part.get_content_subtype() == "html":
        return convert_html(text, name).text
    if str(part.get_param("format")).lower() == "flowed":
        return _unflow(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _parts(part: Any, name: str) -> Iterator[str | tuple[str, bytes]]:
    """Yield each piece of the body, and each attachment."""
    kind, file_name = part.get_content_type(), part.get_filename()
    if kind in _ENCRYPTED:
        raise CorpusError(
            f"{name} is encrypted, or sealed inside its signature. Open it in a mail program, and "
            "save its text."
        )
    if kind == "message/rfc822":
        inner = part.get_payload(0)
        yield f"{(file_name or 'message').removesuffix('.eml')}.eml", inner.as_bytes()
    elif kind == "multipart/alternative" and part.is_multipart():
        forms = [list(_parts(one, name)) for one in part.get_payload()]
        bodies = [[one for one in form if isinstance(one, str)] for form in forms]
        # The plain form may only say that the mail is in HTML.
        lengths = [len("".join(body).split()) for body in bodies]
        wanted = (body for body, n in zip(bodies, lengths, strict=True) if 2 * n >= max(lengths))
        yield from next(wanted, [])
        yield from (one for form in forms for one in form if not isinstance(one, str))
    elif part.is_multipart():
        for one in part.get_payload():
            yield from _parts(one, name)
    elif kind.startswith("multipart/"):  # Its boundary is missing, so all of it is the body.
        yield decode(part.get_payload(decode=True), name)
    elif kind in ("text/plain", "text/html") and not (file_name or part.is_attachment()):
        yield _body(part, name)
    elif not kind.endswith("-signature"):
        suffix = mimetypes.guess_extension(kind) or ""
        yield file_name or f"attachment{suffix}", part.get_payload(decode=True)


def _field(message: EmailMessage, field: str, name: str) -> str:
    written = next((one for key, one in message.raw_items() if key.lower() == field.lower()), "")
    if not written.isascii():
        written = decode(written.encode("utf-8", "surrogateescape"), f"{name}: its {field} field")
    # As free text, a malformed address or date keeps all its words.
    return str(email.policy.default.header_factory("Subject", " ".join(written.split())))


def convert_eml(data: bytes, name: str) -> Mail:
    policy = email.policy.default.clone(refold_source="none")
    message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=policy)
    header = {field: _field(message, field, name) for field in FIELDS}
    header["Date"] = _SHORT_YEAR.sub(
        lambda year: f"{year[1]}{19 if year[2] >= '50' else 20}{year[2]}", header["Date"]
    )
    if data.strip() and not any(header.values()):
        raise CorpusError(
            f"{name} does not start with a mail's header. Save it again from the mail program, or "
            "read it with --input-format text."
        )
    parts = list(_parts(message, name))
    body = "\n\n".join(one.strip("\r\n") for one in parts if isinstance(one, str))
    return Mail(mail_text(header, body), [one for one in parts if not isinstance(one, str)])
