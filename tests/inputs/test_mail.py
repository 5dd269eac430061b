from email.message import EmailMessage

import pytest

from spacy_tempord.inputs import limits

DATE = "Tue, 05 Mar 2024 23:30:00 -0500"
HEADER = f"From: Zoë Marsh <zoe@example.org>\nDate: {DATE}\nSubject: The pump\n"
BODY = "The cooling pump in the north hall of Zoë’s depot, which was new last year, failed today."


def mail(body=BODY, **options):
    message = EmailMessage()
    for line in HEADER.splitlines():
        message.add_header(*line.split(": "))
    message.set_content(body, **options)
    return message


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
def test_a_mail_is_decoded(read, cte, charset, line_end):
    data = mail(cte=cte, charset=charset).as_bytes().replace(b"\n", line_end)
    one = read({"a.eml": data}, date="2001-01-01").one
    assert one.text == f"{HEADER}\n{BODY}\n"
    assert (one.author, one.reference_date) == ("Zoë Marsh", "2024-03-05T23:30:00-05:00")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_mail_that_was_typed(read, encoding):
    text = f"{HEADER}\n{BODY}\n"
    assert read({"a.eml": text.encode(encoding)}).one.text == text


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("5 Mar 2024 23:30:00 +0000 (UTC)", "2024-03-05T23:30:00+00:00"),
        ("Tue, 5 Mar 24 23:30 EST", "2024-03-05T23:30:00-05:00"),
        ("Tue, 05 Mar 2024 23:30:00 GMT", "2024-03-05T23:30:00+00:00"),
        ("5 March 2024", "2024-03-05"),
        ("soon", None),
    ],
)
def test_spellings_of_the_date(read, written, date):
    assert read({"a.eml": f"{HEADER.replace(DATE, written)}\nIt fell."}).one.reference_date == date


def test_html_bodies(read):
    only, both = mail(f"<p>{BODY}</p>", subtype="html"), mail("See the HTML.")
    both.add_alternative(f"<p>{BODY}</p>", subtype="html")
    found = read({"a.eml": only.as_bytes(), "b.eml": both.as_bytes()})
    assert [one.text for one in found.texts] == [f"{HEADER}\n{BODY}\n"] * 2


def test_flowed_lines_are_joined(read):
    data = mail("It fell \nin May.\n> It \n> rose.\n", params={"format": "flowed"}).as_bytes()
    assert read({"a.eml": data}).one.text == f"{HEADER}\nIt fell in May.\n> It rose.\n"


def test_each_quoted_reply_has_its_author(read, cite):
    body = (
        "It failed.\n\nOn Mon, 4 Mar 2024 at 09:12, Ian Holt <ian@example.org> wrote:\n"
        "> I fixed it.\n>\n> On 1 March 2024 at 08:00, Ann Lee wrote:\n>> It leaks.\n\nThanks.\n"
    )
    one = read({"a.eml": mail(body).as_bytes()}).one
    assert [cite(one, words) for words in ("failed", "fixed", "leaks", "Thanks")] == [
        (DATE, "Zoë Marsh"),
        ("Mon, 4 Mar 2024 at 09:12", "Ian Holt"),
        ("1 March 2024 at 08:00", "Ann Lee"),
        (DATE, "Zoë Marsh"),
    ]


def test_attachments_are_documents(read, samples):
    message = mail()
    report = (samples / "statement-writer.pdf").read_bytes()
    for name, data in [("r.pdf", report), ("r.pdf", b"cut"), ("../n.txt", b"A."), ("p.png", b"")]:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    message.add_attachment(mail("It rose."))
    found = read({"a.eml": message.as_bytes()})
    assert [(one.name, (one.reference_date or "")[:10]) for one in found.texts] == [
        ("a.eml", "2024-03-05"),
        ("a.eml/r.pdf", "2024-06-14"),
        ("a.eml/n.txt", ""),
        ("a.eml/message.eml", "2024-03-05"),
    ]
    assert found.texts[-1].text == f"{HEADER}\nIt rose.\n"
    assert [problem.split(" is ")[0] for problem in found.problems] == ["a.eml/r (2).pdf"]
    assert list(found.skipped) == ["a.eml/p.png"]


def test_attachments_nest_only_so_deep(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ATTACHMENT_DEPTH", 2)
    message = mail()
    for _ in range(4):
        message, inner = mail(), message
        message.add_attachment(inner)
    found = read({"a.eml": message.as_bytes()})
    assert len(found.texts) == 3
    assert "more than 2 deep" in found.problems[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mailbox(read, line_end):
    divider = "From zoe@example.org Tue Mar  5 23:30:00 2024\n"
    messages = [
        f"{HEADER}\nIt fell.\n\nFrom 9am the pump ran to 10:30.\n>From May it was dry.\n\n",
        f"{HEADER}Content-Type: application/pkcs7-mime\n\nMIAGCSqG\n\n",
        f"{HEADER}\nIt rose.\n",
    ]
    found = read({"a.mbox": "".join(divider + one for one in messages).replace("\n", line_end)})
    assert [(one.name, one.text.removeprefix(HEADER)) for one in found.texts] == [
        ("a.mbox#1", "\nIt fell.\n\nFrom 9am the pump ran to 10:30.\nFrom May it was dry.\n"),
        ("a.mbox#3", "\nIt rose.\n"),
    ]
    assert "a.mbox#2 is encrypted" in found.problems[0]


def test_outlook(read, samples):
    found = read({"a.msg": samples / "pump.msg"})
    assert [
        (one.name, one.author, one.reference_date, one.text.splitlines()[-1]) for one in found.texts
    ] == [
        ("a.msg", "Zoë Marsh", "2024-03-05T09:30:00+00:00", "The pump failed yesterday."),
        ("a.msg/notes.txt", None, None, "The seal cracked in 2023."),
        ("a.msg/message.msg", "Ian Holt", "2024-02-01T08:00:00+00:00", "I ordered a seal today."),
    ]
