import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
LEVELS = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="90">'
    + "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (kind, pattern) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
    '<w:num w:numId="91"><w:abstractNumId w:val="90"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
)


def word(body):
    document = docx.Document()
    for parent, markup in (
        (document.element.body, body),
        (document.part.numbering_part.element, NUMBERING),
    ):
        parent.extend(parse_xml(f"<w:body {nsdecls('w')} {MC}>{markup}</w:body>"))
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def run(text, before=""):
    return f'<w:r>{before}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def item(text, level, key=90, mark=""):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{key}"/></w:numPr>'
    return paragraph(text if text.startswith("<") else run(text), settings=number + mark)


def cell(text, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(run(text))}</w:tc>"


DELETED = "<w:del><w:r><w:delText>June</w:delText></w:r></w:del>"
BOX = f"<w:txbxContent>{paragraph(run('Boxed.'))}</w:txbxContent>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (paragraph(run("In "), DELETED, f"<w:ins>{run('May')}</w:ins>"), "In May"),
        (paragraph(f"<w:moveFrom>{run('A')}</w:moveFrom><w:moveTo>{run('B')}</w:moveTo>"), "B"),
        (paragraph(run("It "), settings="<w:rPr><w:del/></w:rPr>") + item("fell", 0), "1. It fell"),
        (
            item("A", 0) + item(DELETED, 0, mark="<w:rPr><w:del/></w:rPr>") + item("B", 0),
            "1. A\n\n2. B",
        ),
        (paragraph(run("Seen"), run("hidden", "<w:rPr><w:vanish/></w:rPr>")), "Seen"),
        (paragraph("<w:r><w:instrText>DATE</w:instrText></w:r>", run("4 May")), "4 May"),
        (f"<w:sdt><w:sdtContent>{paragraph(run('Filled'))}</w:sdtContent></w:sdt>", "Filled"),
        (
            paragraph(
                run("Body."), f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
            ),
            "Body.\n\nBoxed.",
        ),
        (paragraph(run("Our ref: A1"), run("4 May", "<w:tab/>")), "Our ref: A1\n\n4 May"),
        (paragraph(run("Dot"), settings='<w:pStyle w:val="ListBullet"/>'), "- Dot"),
        (
            "<w:tbl><w:tr>"
            + cell("4 May", '<w:vMerge w:val="restart"/>')
            + f"{cell('It fell.')}</w:tr><w:tr>{cell('', '<w:vMerge/>')}{cell('It rose.')}</w:tr>"
            + f"<w:tr><w:trPr><w:del/></w:trPr>{cell('Gone')}{cell('too')}</w:tr></w:tbl>",
            "| 4 May | It fell. |\n| 4 May | It rose. |",
        ),
    ],
)
def test_text_is_what_word_shows_with_changes_accepted(read, body, text):
    assert read({"a.docx": word(body)}).one.text == f"{text}\n"


def test_numbers_are_counted_as_word_counts_them(read, cite):
    levels = {"A": 0, "B": 1, "C": 2, "D": 2, "E": 1, "F": 2, "G": 0}
    body = "".join(item(*one) for one in levels.items()) + item("H", 0, 91) + item("I", 0, 91)
    one = read({"a.docx": word(body)}).one
    assert one.text.split("\n\n") == (
        "1. A|1.1 B|(a) C|(b) D|1.2 E|(a) F|2. G|7. H|8. I\n".split("|")
    )
    assert cite(one, "D")[0] == "para. 1.1(b)"


def test_pages_where_word_recorded_them(read, cite):
    turn = "<w:lastRenderedPageBreak/>"
    body = item(run("It fell, ") + run("and rose.", turn), 0) + item(run("It ended.", turn), 0)
    one = read({"a.docx": word(body)}).one
    assert one.text == "1. It fell, and rose.\n\n2. It ended.\n"
    assert [cite(one, words)[0] for words in ("fell", "rose", "2.")] == [
        "p. 1, para. 1",
        "p. 2, para. 1",
        "p. 3, para. 2",
    ]
