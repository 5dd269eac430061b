"""What a user gives holds under the chronology architecture, and so do its own answers."""

import warnings

import pytest
from spacy.tokens import Doc, Span

NAMES = ["clinic", "diary", "life", "quiet"]


def entries(doc):
    return {entry.event.text: entry for entry in doc._.timeline}


def stored(doc):
    return Doc(doc.vocab).from_bytes(doc.to_bytes())


@pytest.fixture
def nlp(storyteller):
    return storyteller()


def test_given_events_are_neither_merged_nor_dropped_nor_added_to(nlp, bare, word):
    doc = bare(nlp, "clinic")
    doc.spans["events"] = [word(doc, text) for text in ("admitted", "admission", "fever")]
    for _ in range(2):
        found = entries(nlp(doc))
        assert [span.text for span in doc.spans["events"]] == ["admitted", "admission", "fever"]
        assert {text: len(entry.mentions) for text, entry in found.items()} == dict.fromkeys(
            found, 1
        )
        assert found["fever"].status == "negated"


def test_given_events_may_overlap_each_other_and_times(nlp, bare):
    doc = bare(nlp, "clinic")
    places = [(0, 3), (2, 3), (2, 7), (4, 7), (len(doc) - 1, len(doc))]
    doc.spans["events"] = [Span(doc, *place, "OWN") for place in places]
    assert len(nlp(doc)._.timeline) == len(places)
    assert [(x.start, x.end, x.label_) for x in doc.spans["events"]] == [
        (*x, "OWN") for x in places
    ]


def test_a_given_later_mention_stands_for_its_event(nlp, bare, word):
    doc = bare(nlp, "clinic")
    doc.spans["events"] = [word(doc, "admission")]
    (entry,) = nlp(doc)._.timeline
    assert (entry.event.text, entry.date) == ("admission", "2021-03-12")


def test_the_ends_of_a_given_link_are_kept_beside_what_is_found(nlp, bare, word):
    doc = bare(nlp, "clinic")
    doc._.temporal_links = [(word(doc, "fell"), word(doc, "fever"), "BEFORE")]
    assert entries(nlp(doc)).keys() == {"admitted", "fell", "fever", "review"}
    (link,) = (link for link in doc._.temporal_links if link.basis == "given")
    assert (link.source.text, link.relation, link.target.text) == ("fell", "BEFORE", "fever")


@pytest.mark.parametrize("ran_before", [False, True])
def test_given_statuses_and_dates_hold_through_reruns(nlp, bare, word, ran_before):
    doc = nlp(bare(nlp, "clinic")) if ran_before else bare(nlp, "clinic")
    word(doc, "review")._.given_status = "negated"
    word(doc, "fever")._.given_status = "happened"
    word(doc, "admitted")._.given_date = "2021-04-12"
    word(doc, "admitted")._.given_end = "2021-05"
    for _ in range(2):
        doc = nlp(stored(doc))
        found = entries(doc)
        assert (found["review"].status, found["fever"].status) == ("negated", "happened")
        admitted = found["admitted"]
        assert (admitted.date, admitted.date_basis, admitted.date_score) == (
            "2021-04-12",
            "given",
            1,
        )
        assert admitted.end_latest == "2021-05-31T23:59:59"
        assert (found["fell"].date, found["fell"].date_basis) == ("2021-04-09", "counted")


def test_a_struck_event_stays_out(nlp, bare):
    doc = nlp(bare(nlp, "clinic"))
    doc.spans["events"] = [span for span in doc.spans["events"] if span.text != "review"]
    assert entries(nlp(doc)).keys() == {"admitted", "fell"}


@pytest.mark.parametrize("name", [*NAMES, "unseen"])
def test_a_rerun_changes_nothing(nlp, bare, told, root, name):
    unseen = (root / "examples" / "report.txt").read_text("utf8")
    doc = nlp(unseen if name == "unseen" else bare(nlp, name))
    expected = told(doc)
    assert told(stored(doc)) == expected
    assert told(nlp(stored(doc))) == told(nlp(doc)) == expected


def test_events_are_found_in_the_raw_part_of_a_joined_doc(nlp, bare):
    joined = nlp(Doc.from_docs([nlp(bare(nlp, "life")), nlp.make_doc(bare(nlp, "diary").text)]))
    assert entries(joined).keys() == {"taught", "rested", "left", "storm"}


@pytest.mark.parametrize("text", ["", " ", "\n\n\t ", "\u200b", "!!!", "1990", "1990\n\n1991"])
def test_text_without_words_gives_no_events_and_no_noise(nlp, capfd, text):
    with warnings.catch_warnings(action="error"):
        doc = nlp(nlp(text))
        assert (list(doc.spans["events"]), doc._.temporal_links) == ([], [])
        assert doc._.timeline.to_records() == []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["fell", "It fell, and then it rose."])
def test_events_without_times_have_no_dates(nlp, text):
    doc = nlp.make_doc(text)
    doc.spans["events"] = given = [doc[t.i : t.i + 1] for t in doc if t.text in ("fell", "rose")]
    found = [(e.date, e.earliest, e.date_basis, e.date_score) for e in nlp(doc)._.timeline]
    assert found == [(None, None, None, None)] * len(given)


def test_an_empty_list_of_events_is_given_too(nlp, bare):
    doc = bare(nlp, "clinic")
    doc.spans["events"] = []
    assert len(nlp(doc)._.timeline) == 0
    assert len(doc.spans["timexes"]) == 3


def test_a_rerun_on_joined_docs_keeps_each_ones_dates_to_itself(storyteller, bare):
    nlp = storyteller()
    docs = [nlp(bare(nlp, name)) for name in ("clinic", "diary")]
    undated = nlp.make_doc("The tenant signed.")
    undated.spans["events"] = [undated[2:3]]
    docs.append(nlp(undated))
    apart = {entry.event.text: entry.date for doc in docs for entry in doc._.timeline}
    joined = nlp(Doc.from_docs(docs))
    assert {entry.event.text: entry.date for entry in joined._.timeline} == apart
    assert apart["signed"] is None is not apart["admitted"]


def test_an_excerpt_keeps_an_event_that_has_no_link(storyteller, bare, word):
    nlp = storyteller()
    excerpt = word(nlp(bare(nlp, "clinic")), "admitted").as_doc(copy_user_data=True)
    assert [entry.event.text for entry in excerpt._.timeline] == ["admitted"]
