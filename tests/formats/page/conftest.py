"""Pages in a headless browser: Chromium, or Firefox with TEMPORD_BROWSER=firefox."""

import os
import shutil
from itertools import combinations, count

import pytest

from spacy_tempord import export_doc, merge_timelines, read_documents
from spacy_tempord.merging import merge
from spacy_tempord.merging.matching import Match

IS_FIREFOX = os.environ.get("TEMPORD_BROWSER") == "firefox"
FILES = {
    "letter.txt": "The valve burst on 10 March 2024. Ann reported the drip on 19 February 2024.\n"
    "The shop closed from 11 March 2024 to 5 April 2024. The loss was large.\n",
    "statement.txt": "I joined in 2017. I reported a leak on 26 February 2024.\n"
    "The pipe burst in March 2024. Tom repaired it on 12 March 2024.\n",
    "diary.txt": "The fitter fixed the valve on 12 March 2024.\n"
    "The insurer visited on 14 March 2024, and we argued.\n",
}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    """Playwright's event loop must end before other modules start their own."""
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    chromium = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    names = ["firefox-esr", "firefox"] if IS_FIREFOX else chromium
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"needs {names[0]} on the PATH")
    with api.sync_playwright() as driver:
        kind, channel = (driver.firefox, "moz-firefox") if IS_FIREFOX else (driver.chromium, None)
        started = kind.launch(executable_path=program, channel=channel, downloads_path=downloads)
        yield started
        started.close()


@pytest.fixture
def only_chromium():
    if IS_FIREFOX:
        pytest.skip("Playwright cannot do this in Firefox")


@pytest.fixture
def show(browser, downloads, tmp_path):
    """Open a timeline or HTML. The test fails if the page asks for anything, or has an error."""
    context, faults, numbers = browser.new_context(), [], count()
    context.set_default_timeout(20_000)
    page = context.new_page()
    page.on("request", lambda one: one.url.startswith(("file:", "data:")) or faults.append(one.url))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: faults.append(message.text))

    def open_page(shown, width=1280):
        path = tmp_path / f"page-{next(numbers)}.html"
        path.write_text(shown if isinstance(shown, str) else export_doc(shown, "html"), "utf8")
        page.set_viewport_size({"width": width, "height": 720})
        page.goto(path.as_uri())
        return Reader(page, downloads)

    yield open_page
    context.close()
    assert faults == []


class Reader:
    """A Playwright page, with what a user does to rows."""

    def __init__(self, page, downloads):
        self.page, self.downloads = page, downloads

    def __getattr__(self, name):
        return getattr(self.page, name)

    def words(self):
        return self.locator(".line .what b").all_text_contents()

    def dates(self):
        return self.locator(".line .when").all_text_contents()

    def headings(self):
        return self.locator("#list h2").all_text_contents()

    def row(self, word):
        return self.locator(f".row:has(.line b:text-is('{word}'))").first

    def open(self, word):
        if self.row(word).locator(".details").count() == 0:
            self.row(word).locator(".line").click()
        return self.locator(".details")

    def press(self, name):
        self.get_by_role("button", name=name, exact=True).first.click()

    def correct(self, word, **fields):
        self.open(word)
        self.press("Correct…")
        for name, value in fields.items():
            control = self.locator("form").get_by_label(name.title())
            control.select_option(value) if name == "status" else control.fill(value)
        self.press("Apply")

    def download(self, control):
        """Playwright hears of no download in Firefox, so this watches the folder."""
        old = set(self.downloads.iterdir())
        (self.locator(control) if isinstance(control, str) else control).click()
        for _ in range(400):
            for path in set(self.downloads.iterdir()) - old:
                if path.suffix not in (".part", ".crdownload") and path.stat().st_size:
                    return path
            self.wait_for_timeout(50)
        pytest.fail("Nothing was downloaded.")

    def keys(self, keys):
        for key in keys.split():
            self.keyboard.press(key)

    def focused(self):
        return self.evaluate(
            "(document.activeElement.querySelector('b') ?? document.activeElement).textContent"
        )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A case file, in which the same word is the same event, and "fixed" may be "repaired"."""

    def match(timelines):
        words = [
            ((d, e), x.event.text) for d, own in enumerate(timelines) for e, x in enumerate(own)
        ]
        return [
            Match(1.0 if one == other else 0.5, a, b)
            for (a, one), (b, other) in combinations(words, 2)
            if a[0] != b[0] and (one == other or {one, other} == {"fixed", "repaired"})
        ]

    path = tmp_path_factory.mktemp("case")
    for name, text in FILES.items():
        (path / name).write_text(text, "utf8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merge, "match_entries", match)
        yield path


@pytest.fixture(scope="module")
def docs(nlp, folder):
    return [nlp(doc) for _, doc in read_documents(folder, nlp)]


@pytest.fixture(scope="module")
def case(docs):
    return export_doc(merge_timelines(docs), "html")
