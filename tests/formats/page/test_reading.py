"""Reading a page, asking why and finding rows, at any size and by any means."""

import re

import pytest
from spacy.tokens import Doc

from spacy_tempord import export_doc, merge_timelines
from spacy_tempord.annotations import store
from spacy_tempord.annotations.event_rows import OriginRow, write_origins
from spacy_tempord.annotations.timexes import read_timexes

HISTORY = (
    "Caesar died in 44 BC. The mill opened in the 1980s. It burned in the summer of 1991. "
    "The owner sold it on 11 March 2024."
)
WORDS = "joined reported burst closed fixed repaired visited argued".split()


def test_a_row_is_a_date_in_words_a_sentence_and_a_source(show, annotate):
    doc = annotate(HISTORY, "2024-03-13", "/home/ann/notes/mill.txt")
    page = show(doc)
    assert page.title() == page.text_content("h1") == "mill.txt"
    assert page.text_content("#text") == HISTORY
    assert page.dates() == [entry.when for entry in doc._.timeline]
    assert page.row("died").inner_text().split("\n") == ["44 BC", "Caesar died in 44 BC line 1"]
    assert page.headings() == ["44 BC", "The 1980s", "1991", "2024"]
    titles = page.evaluate("[...document.querySelectorAll('[title]')].map(x => x.title).join()")
    assert not re.search(r"BC\d|-\d{4}|\d-[\dS]|198\b", page.inner_text("body") + titles)


def test_headings_suit_the_span(show, annotate):
    days = " ".join(f"It failed on {day} May 2021." for day in [3] * 7 + [4] * 7)
    page = show(annotate(f"It opened in 1990. It closed on 2 April 2021. {days}"))
    assert page.headings() == ["1990", "April 2021", "Monday 3 May 2021", "Tuesday 4 May 2021"]


def caveats(page):
    shown = "all => all.map(x => getComputedStyle(x, '::after').content)"
    return [one.strip('"') for one in page.locator(".line .when").evaluate_all(shown)]


def test_a_row_says_when_it_need_not_lie_under_its_heading(show, annotate):
    text = "It opened in 2017. It rusted. It cracked by 22 April 2024. It closed in 2025."
    page = show(annotate(text))
    assert page.headings() == ["2017", "2025"]
    assert caveats(page) == ["none", "may be another year", "may be another year", "none"]
    page.click("#check")
    assert set(caveats(page)) == {"none"}


def test_an_unlikely_duplicate_is_offered_only_in_its_open_row(show, docs, monkeypatch):
    monkeypatch.setattr("spacy_tempord.merging.merge.LIKELY_FROM", 0.6)
    page = show(export_doc(merge_timelines(docs), "html"))
    page.click("#check")
    assert "Possible duplicate" not in page.text_content("#list")
    page.open("fixed")
    page.click("text=Less likely to be the same event (1)")
    page.press("Same event")
    assert len({"fixed", "repaired"} & set(page.words())) == 1


def test_counted_times_are_days_from_their_origin(show, nlp):
    doc = nlp("She was admitted. She fell three days before. She left two days later.")
    counts = zip(read_timexes(doc), ("-P3D", "+P2D"), strict=True)
    origin = store.extent(doc.spans["events"][0])
    write_origins(doc, {at: OriginRow(origin, None, offset) for at, offset in counts})
    page = show(doc)
    assert page.text_content("#caption") == "Days from “admitted”"
    assert page.headings() == [f"Day {day} from “admitted”" for day in ("−3", "0", "2")]
    page.fill("#from", "1")
    assert page.words() == ["left"]


def test_the_overview_is_to_scale_and_chooses_a_period(show, annotate):
    text = "It opened in 2000. It closed on 1 May 2010. It burned on 6 May 2010. "
    page = show(annotate(text + "It rotted from 2012 to 2019."))
    path = page.get_attribute("[data-kind=dated]", "d")
    opened, closed, burned = sorted(map(float, re.findall(r"M([\d.]+)", path)))
    start, end = map(
        float, re.findall(r"[MH](\d+)", page.get_attribute("[data-kind=stretch]", "d"))
    )
    assert burned - closed <= 2
    assert (end - start) / (closed - opened) == pytest.approx(8 / 9.83, abs=0.02)
    page.locator("#segments button", has_text="2010").click()
    assert page.words() == ["closed", "burned"]
    page.press("Clear filters")
    box = page.locator("#plot").bounding_box()
    page.mouse.move(box["x"] + closed - 40, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + end - 40, box["y"] + 20, steps=3)
    page.mouse.up()
    assert page.words() == ["closed", "burned", "rotted"]


def test_it_says_why_and_links_to_the_nearest_events(show, nlp):
    doc = nlp.make_doc("It opened in 1987. It burned. It closed on Monday. " + "It rotted. " * 9)
    doc._.reference_date = "2024-03-13"
    a, b, c = doc[1:2], doc[6:7], doc[9:10]
    doc.spans["events"] = [a, b, c, *(doc[x.i : x.i + 1] for x in doc if x.text == "rotted")]
    doc._.temporal_links = [(a, b, "BEFORE"), (b, c, "BEFORE")]
    page = show(nlp(doc))
    details = page.open("closed")
    assert details.locator("blockquote").text_content() == "It closed on Monday."
    assert details.locator("mark").text_content() == page.text_content(".dating") == "Monday"
    assert "11 Mar 2024: 'Monday', counted from the date written" in details.text_content()
    assert details.locator(".side").all_text_contents() == ["Earlier"] * 2 + ["Later"] * 2
    details.locator(".near a", has_text="burned").click()
    assert "after 'opened' (1987) and before 'closed' (11 Mar 2024)" in details.text_content()
    assert "by a link that was given" in details.text_content()
    details.locator(".reason a").first.click()
    assert page.text_content("#text [aria-pressed=true]") == page.focused() == "opened"
    page.go_back()
    page.wait_for_selector(".open b:text-is('burned')")


def test_a_conflict_is_told_at_its_row(show, nlp):
    doc = nlp.make_doc("It opened in 1987. It closed in 2011.")
    doc.spans["events"] = a, b = [doc[1:2], doc[6:7]]
    doc._.temporal_links = [(b, a, "BEFORE")]
    page = show(nlp(doc))
    page.click("#check")
    page.locator(".line").first.click()
    assert "link 'opened' after 'closed', and was set" in page.text_content(".details .notice")


def test_sources_that_disagree_stand_side_by_side(show, case):
    page = show(case)
    assert page.words() == WORDS
    assert page.row("reported").locator(".when").text_content() == "19 Feb 2024 or 26 Feb 2024"
    cards = page.open("reported").locator(".card").all()
    assert len({card.bounding_box()["y"] for card in cards}) == 1
    assert sorted(x.locator("h3").text_content() for x in cards) == ["19 Feb 2024", "26 Feb 2024"]
    page.press("statement.txt, line 1")
    assert page.text_content("#text").startswith("I joined") and page.focused() == "reported"


def test_the_view_is_found_and_kept_in_the_address(show, case):
    page = show(case)
    for control, value, words in [
        ("#q", "VALVE", "burst fixed"),
        ("#q", '"the valve on" fit', "fixed"),
        ("#from", "1 April 2024", "closed"),
        ("#to", "feb 2024", "joined reported"),
    ]:
        page.fill(control, value)
        assert page.words() == words.split()
        page.press("Clear filters")
    page.fill("#from", "3/4/2024")
    assert "3 Apr 2024 or 4 Mar 2024" in page.text_content("#range-fault")
    page.fill("#from", "March 2024")
    page.select_option("#source", "statement.txt")
    page.open("repaired")
    page.reload()
    assert (page.words(), page.focused()) == (["burst", "repaired"], "repaired")
    page.select_option("#status", "planned")
    assert page.text_content("#empty") == "No row matches."


def test_what_needs_checking_comes_first_and_leaves_when_checked(show, case):
    page = show(case)
    page.click("#check")
    assert page.headings()[:2] == ["Sources disagree", "Possible duplicates"]
    assert page.words()[:3] == ["reported", "fixed", "repaired"]
    page.open("reported")
    page.press("Use this date")
    assert page.words()[0] == "reported"
    page.keys("c")
    assert (page.words()[0], page.text_content(".open b")) == ("fixed", "fixed")
    assert page.text_content("#urgent") == "2"


def test_focus_follows_the_chosen_event(show, annotate):
    page = show(annotate(HISTORY))
    page.locator("#text mark", has_text="burned").click()
    for keys, word, tag in [
        ("Tab", "burned", "DIV"),
        ("ArrowUp", "opened", "DIV"),
        ("Shift+Tab", "opened", "MARK"),
        ("End Escape", "sold", "MARK"),
        ("Tab Home e Escape", "Correct…", "BUTTON"),
        ("Escape", "died", "DIV"),
        ("Enter Enter", "died", "DIV"),
    ]:
        page.keys(keys)
        assert (page.focused(), page.evaluate("document.activeElement.tagName")) == (word, tag)
    assert page.locator(".details").count() == 0


def test_a_long_list_scrolls_as_one_page_on_a_phone(show, annotate):
    text = " ".join(f"It fell in {1500 + i * 7 % 250}, then rose." for i in range(150))
    page = show(export_doc(annotate(f"{'x' * 300}. {text}"), "html", "n" * 90), width=360)
    page.locator(".line").first.focus()
    page.keys("End Enter" + " ArrowUp" * 30)
    scrolling = """[...document.querySelectorAll('html, body *')].filter(x =>
        (x === document.documentElement || /auto|scroll/.test(getComputedStyle(x).overflowY))
        && (x.scrollWidth > x.clientWidth || (x.id && x.scrollHeight > x.clientHeight))).length"""
    assert page.evaluate(scrolling) == 0
    before = page.locator(".open .reason").bounding_box()
    assert 0 < before["y"] < 720 - before["height"]
    page.keys("c")
    assert page.locator(".open .reason").bounding_box()["y"] == pytest.approx(before["y"], abs=2)
    assert page.get_attribute("[data-kind=column]", "d")
    page.press("Show in text")
    assert 0 < page.locator("#text [aria-pressed=true]").bounding_box()["y"] < 700


@pytest.fixture(scope="module")
def kinds(annotate):
    doc = annotate("It opened in 1987. It closed in 2030. It burned in 1990.")
    doc.spans["events"][1]._.given_status = "planned"
    doc.spans["events"][2]._.given_status = "possible"
    return doc


def test_print_is_the_list_in_dark_ink_with_shapes(show, only_chromium, kinds, annotate, folder):
    page = show(merge_timelines([kinds, annotate("It smelled.")]))
    page.open("opened")
    page.emulate_media(media="print", color_scheme="dark")
    assert not any(map(page.is_visible, ["#text", "#find", "#tools", ".details"]))
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
    shapes = """all => all.map(x => getComputedStyle(x, '::before'))
        .map(x => [x.height, x.borderWidth, x.borderRadius].join())"""
    assert len(set(page.locator(".when").evaluate_all(shapes))) == 4


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (1280, "dark"), (390, "light")])
def test_axe_finds_no_fault(show, only_chromium, root, case, width, scheme):
    if not (axe := root / "node_modules" / "axe-core" / "axe.min.js").exists():
        pytest.skip("needs axe-core: run npm install")
    page = show(case, width)
    page.emulate_media(color_scheme=scheme)
    page.evaluate(axe.read_text("utf8"))
    check = """axe.run({preload: false, rules: {"target-size": {enabled: true}}}).then(found =>
        found.violations.flatMap(one => one.nodes.map(node => `${one.id}: ${node.html}`)))"""
    page.correct("visited", note="Ask her", status="planned")
    page.click("#help summary")
    page.open("reported")
    page.keys("e")
    page.keyboard.type("soon")
    assert page.evaluate(check) == []
    page.click("#check")
    page.open("fixed")
    page.press("Merge with…")
    page.press("Show in text")
    page.press("Add an event")
    page.keyboard.type("the")
    assert page.evaluate(check) == []


def test_a_notebook_gets_the_page_in_a_frame(show, kinds):
    page = show('<!DOCTYPE html><meta charset="utf-8">' + kinds._.timeline._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("mark", has_text="opened").click()
    frame.get_by_role("button", name="Correct…").click()
    page.keyboard.type("1999\n")
    assert frame.locator(".line b").all_text_contents() == ["burned", "opened", "closed"]
    assert "cannot store" in frame.locator("#unstored").inner_text()
    assert frame.locator("#unstored").is_visible()
    assert '"date":"1999"' in page.download(frame.locator("#save")).read_text("utf8")


def test_pages_with_little_or_unusual_content(show, annotate, docs):
    merged = merge_timelines(docs)
    for empty in (annotate(""), merged.between("1900", "1901"), merge_timelines([])):
        assert show(empty).text_content("#empty") == "No events were found."
    assert show(merged.between("2024-03-12", "2024-03-12")).words() == WORDS[3:6]
    page = show(Doc.from_docs(docs))
    assert page.row("joined").locator(".cited").text_content() == "statement.txt, line 1"


def test_without_a_script_the_rows_are_a_table(case):
    table = case[case.index("<noscript>") : case.index("</noscript>")]
    assert "<td>2017</td><td>I <mark>joined</mark> in 2017</td><td>statement.txt, line 1" in table


def test_the_size_grows_as_the_events_do(annotate):
    sizes = [
        len(export_doc(annotate("It fell in 1990, then rose. " * n), "html"))
        for n in (10, 110, 210)
    ]
    assert sizes[2] - sizes[1] < 1.05 * (sizes[1] - sizes[0])
