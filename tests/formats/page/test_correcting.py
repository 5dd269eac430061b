"""Correcting on the page, and the way from there through the command and back."""

import csv
import io
import json

import pytest

from spacy_tempord import export_doc, merge_timelines
from spacy_tempord.corrections.quoting import Quoter
from spacy_tempord.corrections.typed_dates import read_typed

MARKUP = "</script></noscript><img src=x onerror=alert(1)><!-- {{ 7 }} &lt;"
SELECT = """word => {
    const nodes = document.createTreeWalker(document.getElementById("text"), NodeFilter.SHOW_TEXT);
    while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
    const [node, at] = [nodes.currentNode, nodes.currentNode.data.indexOf(word)];
    getSelection().setBaseAndExtent(node, at + 1, node, at + word.length);
}"""


def table(text):
    rows = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    names = "event when earliest latest status disputed note checked".split()
    return sorted([row[name] for name in names] for row in rows)


def downloaded_table(page):
    page.click("#menu summary")
    return page.download("#csv").read_text("utf8")


def load(page, path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    page.evaluate("document.getElementById('toast').replaceChildren()")
    page.set_input_files("#file", path)
    return page.text_content("#toast span")


def test_the_command_makes_of_the_saved_file_what_the_page_showed(
    show, case, folder, run, stand_in_as_sm, tmp_path
):
    page = show(case)
    page.open("reported").locator(".card", has_text="26 Feb").get_by_text("Use this date").click()
    page.open("repaired")
    page.press("Same event")
    page.open("burst").locator(".card", has_text="pipe").get_by_text("Split off").click()
    page.correct("joined", date="3rd May 2024", end="June 2025", status="planned", note="=1+1")
    page.correct("closed", end="8 April")
    page.open("argued")
    page.press("Drop")
    page.row("visited").locator(".tick").click()
    page.correct("visited", wording="Ms Marsh inspected the shop")
    page.select_option("#document", label="letter.txt")
    page.evaluate(SELECT, "loss")
    page.press("Add “loss”")
    page.keyboard.type("9 March 2024 at 2:30 pm\n")
    assert page.words() == "reported burst loss burst closed fixed joined".split()
    shown, saved = table(downloaded_table(page)), page.download("#save")

    options = ["timeline", folder, "--merge", "--corrections", saved]
    status, output, messages = run(*options, "--format", "csv")
    assert not status and "no longer fits" not in messages and " 0 new" in messages
    assert table(output) == shown
    assert "Ms Marsh inspected the shop" in output

    again = show(run(*options, "--format", "html")[1])
    assert again.is_disabled("#undo")
    assert table(downloaded_table(again)) == shown
    again.select_option("#status", "dropped")
    again.open("argued")
    again.press("Restore")
    assert "argued" in run(*options[:-1], again.download("#save"))[1]


def test_a_refused_suggestion_and_a_chosen_merge_last(show, case, docs):
    page = show(case)
    page.open("fixed")
    page.press("Different")
    assert "Possible duplicate" not in page.text_content("#list")
    page.open("visited")
    page.press("Merge with…")
    page.keyboard.type("fitt")
    page.press("Merge")
    timeline = merge_timelines(docs, corrections=page.download("#save"))
    assert not timeline.corrections.unfit
    assert sorted(entry.event.text for entry in timeline) == sorted(page.words())
    assert [entry.when for entry in timeline][2:] == page.dates()[2:]
    assert not any(entry.similar for entry in timeline)


def test_a_note_follows_its_source_out_of_a_split(show, case, docs):
    page = show(case)
    page.correct("burst", note="Ask")
    page.press("Split off")
    noted = page.locator(".line:has(.note) .what").all_text_contents()
    timeline = merge_timelines(docs, corrections=page.download("#save"))
    assert noted == [entry.context for entry in timeline if entry.note] != []


def test_a_repeat_goes_with_its_original_and_a_merge_keeps_both_notes(show, docs, annotate):
    docs = [*docs, annotate(docs[-1].text, source="copy.txt")]
    page = show(merge_timelines(docs))
    card = page.open("reported").locator(".card", has_text="26 Feb")
    assert "Repeated in 1 other document" in card.text_content()
    card.get_by_role("button", name="Split off").click()
    page.correct("fixed", note="One.")
    page.correct("repaired", note="Two.")
    page.press("Same event")
    shown = table(downloaded_table(page))
    assert "Note: Two. One." in page.text_content("#list")
    timeline = merge_timelines(docs, corrections=page.download("#save"))
    assert table(export_doc(timeline, "csv")) == shown


def test_work_can_be_undone_and_survives_a_reload_and_a_new_document(show, case, docs, annotate):
    page = show(case)
    first = page.words()
    page.correct("joined", date="2025")
    page.correct("visited", date="no date", note="Ask")
    assert (page.words()[-1], page.headings()[-1]) == ("joined", "2025")
    page.reload()
    assert page.text_content("#unsaved") == "2" and "No date" in page.row("visited").inner_text()
    page.keys("Control+z Control+z")
    assert page.words() == first
    page.click("#redo")
    grown = show(merge_timelines([*docs, annotate("It rained in 2020.", source="more.txt")]))
    assert grown.words()[0] == "rained" and grown.words()[-1] == "joined"


def test_work_that_an_earlier_release_stored_opens(show, annotate, root):
    page = show(annotate("It opened in 2017. It closed.", "2024-03-13"))
    stored = json.loads((root / "tests/data/page/work1.json").read_text("utf8"))
    page.evaluate("all => Object.assign(localStorage, all)", stored)
    page.reload()
    assert page.dates()[0] == "May 2016" and "Note: Ask Ann" in page.row("opened").text_content()


def test_it_warns_when_the_browser_cannot_store(show, case):
    page = show(case)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    is_held = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    page.row("joined").locator(".tick").click()
    assert page.is_visible("#unstored") and page.evaluate(is_held)
    page.download("#save")
    assert not page.evaluate(is_held)


def test_words_are_quoted_as_the_command_quotes_them(show, annotate):
    again = "The pump failed at the depot in the north, and nobody knew why it had to. " * 9
    text = f"😀 Große Straße flooded,\n> and the café closed ----- for good.\n\n{again}"
    doc = annotate(text, "2024-03-13", "a/b.txt")
    page = show(doc)
    page.locator(".tick").evaluate_all(
        "all => all.map((_, i) => document.querySelectorAll('.tick')[i].click())"
    )
    saved, quoter = json.loads(page.download("#save").read_text("utf8")), Quoter()
    assert saved["changes"] == [quoter.row(entry) | {"checked": True} for entry in doc._.timeline]


TYPED = {
    "12 march 2024": "2024-03-12",
    "Tuesday, March 12th, 2024": "2024-03-12",
    "25/3/24": "2024-03-25",
    "03.25.2024": "2024-03-25",
    "2024-03": "2024-03",
    "Sept. 1999": "1999-09",
    "5 May": "2017-05-05",
    "1980s": "198",
    "44 BC": "BC0044",
    "15 March 44 BC": "BC0044-03-15",
    "AD 79": "0079",
    "Q3 2021": "2021-Q3",
    "summer 1941": "1941-SU",
    "2024-03-12 9:30": "2024-03-12T09:30",
    "12 Mar 2024, 12am": "2024-03-12T00:00",
    "before May 2020": "before 2020-05",
    "2020 or later": "onward 2020",
    "c. 1900": "about 1900",
    "the early 1980s": "early 198",
    "12 March 2024, evening": "2024-03-12TEV",
    "week of 13 March 2024": "2024-W11",
    "late 1999": "late 1999",
    "between 3 and 5 May 2020": "2020-05-03/2020-05-05",
}


def test_a_typed_date_means_the_same_to_the_command(show, annotate):
    page = show(annotate("It opened in 2017. " * len(TYPED)))
    typing = """typed => [...document.querySelectorAll(".row")].forEach((row, i) => {
        row.firstChild.dispatchEvent(new KeyboardEvent("keydown", {key: "e", bubbles: true}));
        document.querySelector("form input").value = typed[i];
        document.querySelector("form").requestSubmit();
    })"""
    page.evaluate(typing, list(TYPED))
    changes = json.loads(page.download("#save").read_text("utf8"))["changes"]
    assert [read_typed(change["date"]).start for change in changes] == list(TYPED.values())


def test_a_date_that_is_unclear_is_refused_with_the_reason(show, annotate):
    page = show(annotate("It opened in 2017."))
    page.correct("opened", date="soon")
    for typed, reason in [
        ("3/4/2024", "could be 3 Apr 2024 or 4 Mar 2024"),
        ("30 Feb 2024", "February 2024 has no day 30"),
        ("Monday 12 March 2024", "is a Tuesday"),
        ("2020 to 2019", "end before it starts"),
        ("14:30", "year in full"),
        ("May 2204", "a year up to 2199"),
        ("1/1/55", "year in full"),
    ]:
        page.locator("form input").first.fill(typed)
        page.press("Apply")
        assert reason in page.locator("form").text_content(), typed
    assert page.is_disabled("#undo")


def test_text_stays_text(show, nlp, tmp_path):
    doc = nlp.make_doc(f"{MARKUP} It fell and rose.")
    doc.spans["events"] = [doc[0:4], doc[1:2], doc[-4:-3], doc[-2:-1]]
    doc._.source = MARKUP
    page = show(nlp(doc))
    for line in page.locator(".line").all():
        line.click()
    page.correct("fell", wording=f"@{MARKUP}", note=f"-{MARKUP}\n\x1b")
    change = {"event": {"word": "rose"}, "note": MARKUP}
    changes = [change, {"event": {"word": MARKUP + " gone", "source": MARKUP}, "drop": True}]
    file = {"spacy-tempord": "corrections", "version": 1, "changes": changes}
    assert "2 changes" in load(page, tmp_path / "<b>.json", json.dumps(file))
    assert MARKUP in page.row("rose").text_content() and MARKUP in page.text_content("#unfit")
    assert (page.title(), page.text_content("#text")) == (MARKUP, doc.text)
    assert page.locator("img").count() == 0
    text = downloaded_table(page)
    assert f"'@{MARKUP}" in text and f"'-{MARKUP} ␛" in text
    assert json.loads(page.download("#save").read_text("utf8"))["changes"][1:] == changes


def test_a_file_is_loaded_however_it_was_saved_or_else_refused_whole(show, case, tmp_path):
    page, path = show(case), tmp_path / "c.json"
    change = {"event": {"word": "joined"}, "note": "café"}
    file = {"spacy-tempord": "corrections", "version": 1, "changes": [change]}
    for content, reason in [
        ("", "not JSON"),
        ("[]", "no corrections file"),
        (json.dumps(file | {"version": 9}), "later spacy-tempord"),
        (json.dumps(file | {"changes": [change, change | {"dat": "x"}]}), "change 2"),
    ]:
        assert reason in load(page, path, content)
    assert page.is_disabled("#undo")
    text = json.dumps(file, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert "1 change " in load(page, path, text.encode("utf-16"))
    for encoding in ("utf-8-sig", "cp1252"):
        assert "no change that this page lacks" in load(page, path, text.encode(encoding))
    assert "Note: café" in page.row("joined").text_content()


def test_times_are_compared_on_one_clock(show, annotate):
    doc = annotate("It failed at 2024-03-12 09:00 +02:00. It stopped at 2024-03-12 08:00 UTC.")
    page = show(doc)
    assert table(downloaded_table(page)) == table(export_doc(doc, "csv"))
    page.correct("stopped", date="12 March 2024 06:30 UTC")
    assert page.words() == ["stopped", "failed"]


def test_a_page_shows_the_corrections_that_it_was_made_with(show, docs):
    changes = [
        {"add": True, "wording": "The bank rang", "date": "5 May 2024"},
        {"event": {"word": "joined"}, "wording": "Ann began", "checked": True},
        {"event": {"word": "vanished"}, "drop": True},
    ]
    with pytest.warns(UserWarning, match="vanished"):
        page = show(merge_timelines(docs, corrections=changes))
    assert page.locator(".what").all_text_contents()[::8] == ["Ann began", "The bank rang"]
    assert "vanished" in page.text_content("#unfit") and "1 checked" in page.text_content("#count")
    page.locator(".line").first.click()
    assert page.text_content("blockquote") == "I joined in 2017."
    assert json.loads(page.download("#save").read_text("utf8"))["changes"] == changes


def test_the_present_view_is_downloaded_and_copied(show, case, docs):
    page = show(case)
    page.fill("#from", "2024-03-10")
    page.fill("#to", "2024-03-11")
    wanted = merge_timelines(docs).between("2024-03-10", "2024-03-11")
    assert table(downloaded_table(page)) == table(export_doc(wanted, "csv"))
    copying = """() => {
        getSelection().selectAllChildren(document.getElementById("list"));
        const event = new ClipboardEvent("copy", {clipboardData: new DataTransfer()});
        document.dispatchEvent(event);
        return event.clipboardData.getData("text/plain");
    }"""
    lines = [line.split("\t")[:2] for line in page.evaluate(copying).splitlines()]
    assert lines == [[entry.when, entry.context] for entry in wanted]
