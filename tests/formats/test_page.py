"""The web page, in headless Chromium."""

import os
import shutil

import pytest

from spacy_tempord import export_doc

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")

RELATIONS = "[...document.querySelectorAll('#timeline button')].map(one => one.dataset.relation)"


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on the PATH, or in CHROMIUM")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, tmp_path):
    """Open HTML. The test fails if the page asks for anything, or has an error."""
    page, faults, path = browser.new_page(), [], tmp_path / "page.html"
    page.on("request", lambda one: one.url == path.as_uri() or faults.append(one.url))
    page.on("pageerror", faults.append)
    page.on("console", faults.append)

    def open_page(html, width=1280):
        path.write_text(html, "utf8")
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(path.as_uri())
        return page

    yield open_page
    page.close()
    assert faults == []


@pytest.fixture(scope="module")
def mill(nlp):
    doc = nlp.make_doc("It opened in 1987. It burned. It closed in 2011. It smelled.")
    doc.spans["events"] = a, b, c, _ = [doc[1:2], doc[6:7], doc[9:10], doc[14:15]]
    doc._.temporal_links = [(a, b, "BEFORE"), (b, c, "BEFORE")]
    doc = nlp(doc)
    doc._.temporal_links = [link for link in doc._.temporal_links if link.basis == "given"]
    return doc


def assert_agrees_with_python(page, doc, chosen):
    timeline = doc._.timeline
    page.locator("#timeline button").nth(chosen).click()
    expected = [timeline.relation(timeline[chosen], other) for other in timeline]
    expected[chosen] = "VAGUE"
    assert [relation or "VAGUE" for relation in page.evaluate(RELATIONS)] == expected


def test_choosing_an_event_shows_what_the_timeline_says(show, report):
    page = show(export_doc(report, "html"))
    assert page.text_content("#text") == report.text
    assert page.locator("#text .timex").count() == len(report.spans["timexes"])
    for chosen in range(len(report._.timeline)):
        assert_agrees_with_python(page, report, chosen)


def test_it_says_why_and_how_sure(show, mill):
    page = show(export_doc(mill, "html"))
    page.locator("mark", has_text="closed").click()
    assert page.locator(".why li").all_text_contents() == [
        "“closed” after “burned” (a given link)",
        "“closed” after “opened” (dates: 2011, 1987)",
    ]
    assert "Order unknown: 1" in page.text_content("#groups")
    style = "one => ['background', 'border'].map(key => getComputedStyle(one)[key]).join()"
    kinds = ("dated", "inferred", "uncertain")
    assert len({page.locator(f"#timeline .{k} .dot").first.evaluate(style) for k in kinds}) == 3


def test_it_works_by_keyboard(show, mill):
    page = show(export_doc(mill, "html"))
    for keys, event in [
        ("Tab Tab Enter", "opened"),
        ("ArrowRight", "burned"),
        ("Tab ArrowDown ArrowDown", "closed"),
        ("Home", "opened"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        assert page.text_content("#chosen b") == event
        assert page.locator("[aria-pressed=true]").count() == 2
    page.keyboard.press("Escape")
    assert page.is_visible("#hint")


def test_500_events_at_phone_width(show, nlp):
    text = " ".join(f"It fell in {1500 + i * 7 % 250}, then rose." for i in range(250))
    doc = nlp.make_doc(f"{'x' * 300}. {text}")
    doc.spans["events"] = [doc[t.i : t.i + 1] for t in doc if t.text in ("fell", "rose")]
    page = show(export_doc(nlp(doc), "html", "n" * 90), width=360)
    assert page.locator("#timeline button").count() == 500
    assert_agrees_with_python(page, doc, 333)
    wide = (
        "[...document.querySelectorAll('html, section')].some(x => x.scrollWidth > x.clientWidth)"
    )
    assert not page.evaluate(wide)
    playwright.expect(page.locator("#chosen")).to_be_in_viewport()


def test_markup_stays_text(show, nlp):
    markup = "</script><img src=x onerror=alert(1)><!-- {{ 7 }} &lt;"
    doc = nlp.make_doc(f"{markup} It fell and rose.")
    doc.spans["events"] = [doc[0:4], doc[1:2], doc[-4:-3], doc[-2:-1]]
    page = show(export_doc(nlp(doc), "html", markup))
    for button in page.locator("#timeline button").all():
        button.click()
    assert (page.title(), page.text_content("#text")) == (markup, doc.text)
    assert page.locator("img").count() == 0


def test_a_notebook_gets_the_page_in_a_frame(show, mill, nlp):
    page = show('<!DOCTYPE html><meta charset="utf-8">' + mill._.timeline._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("mark", has_text="burned").click()
    assert frame.locator("#chosen b").text_content() == "burned"
    assert "No events" in show(export_doc(nlp(""), "html")).text_content("#timeline")
