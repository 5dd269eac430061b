"""The size of the web page, and the time to open, filter and correct it in headless Chromium.

Run it on an idle machine: python scripts/benchmark_page.py [--events 500 5000]
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import spacy
from playwright.sync_api import Browser, sync_playwright
from spacy.language import Language

from spacy_tempord import export_doc, merge_timelines

WHO = "inspector,day shift,contractor,owner,site manager,insurer,supplier,council".split(",")
DID = "inspected repaired tested replaced opened closed ordered moved cleaned sold".split()
WHAT = "pump,north gate,boiler,stock,valve,roof,van,alarm panel,archive,crane".split(",")
MONTHS = "January February March April May June July August September October".split()
EVENTS_PER_FILE = 50

#: Does something, and returns the milliseconds until the frame that shows it has been drawn.
TIMED = """async ([id, value]) => {
    const control = document.querySelector(id), start = performance.now();
    if (value === null) control.click();
    else Object.assign(control, {value}).dispatchEvent(new Event("input"));
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
OPENED = """() => new Promise(done =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"""
FILTERS = [
    ("#q", "pump"),
    ("#q", ""),
    ("#from", "2000"),
    ("#to", "March 2005"),
    ("#clear", None),
    ("#status", "happened"),
    ("#check", None),
    ("#clear", None),
]


def make_pages(nlp: Language, events: int) -> dict[str, str]:
    """Return the page of one text, and that of a case file with the same sentences."""
    choose = random.Random(0).choice
    sentences = [
        f"On {choose(range(1, 29))} {choose(MONTHS)} {1985 + 40 * i // events} the {choose(WHO)} "
        f"{choose(DID)} the {choose(WHAT)} for job J{i}." + ("\n\n" if i % 5 == 4 else " ")
        for i in range(events)
    ]

    def annotated(name: str, text: str) -> spacy.tokens.Doc:
        doc = nlp.make_doc(text)
        doc._.source = name
        doc.spans["events"] = [doc[token.i : token.i + 1] for token in doc if token.text in DID]
        return nlp(doc)

    files = [
        annotated(f"report-{i}.txt", "".join(sentences[i : i + EVENTS_PER_FILE]))
        for i in range(0, events, EVENTS_PER_FILE)
    ]
    timelines = {
        "one text": annotated("history.txt", "".join(sentences))._.timeline,
        "case file": merge_timelines(files),
    }
    pages = {}
    for kind, timeline in timelines.items():
        start = time.perf_counter()
        page = export_doc(timeline, "html")
        seconds = time.perf_counter() - start
        pages[f"{kind}, {len(timeline):,} rows, written in {seconds:.1f} s"] = page
    return pages


def measure(browser: Browser, path: Path) -> tuple[float, float, float]:
    """Return the milliseconds to open a page, for its slowest filter, and to tick a row."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(path.as_uri())
    opening = page.evaluate(OPENED)
    assert page.locator(".row").count()
    filtering = max(page.evaluate(TIMED, step) for step in FILTERS)
    ticking = page.evaluate(TIMED, (".tick", None))
    page.close()
    return opening, filtering, ticking


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the pages")
    options = parser.parse_args()
    nlp = spacy.blank("en")
    nlp.add_pipe("event_pair_orderer")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"Chromium {browser.version}, the median of {options.repeats} runs")
        for events in options.events:
            for number, (name, html) in enumerate(make_pages(nlp, events).items()):
                path = Path(options.keep or scratch, f"{events}-{number}.html").resolve()
                path.write_text(html, "utf8")
                runs = [measure(browser, path) for _ in range(options.repeats)]
                opening, filtering, ticking = map(statistics.median, zip(*runs, strict=True))
                print(
                    f"{name}: {path.stat().st_size / 1e6:.2f} MB; opens in {opening / 1000:.2f} s, "
                    f"filters in {filtering / 1000:.3f} s, ticks a row in {ticking / 1000:.3f} s"
                )


if __name__ == "__main__":
    main()
