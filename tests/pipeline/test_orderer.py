import pickle
import subprocess
import sys
import warnings

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

from spacy_tempord import TempordError
from spacy_tempord.metrics.cycles import links_on_cycles
from spacy_tempord.pipeline.scoring import relations_of

TEXT = (
    "The New York office closed on 4 May 2020 after a pipe burst. Staff moved the files and "
    "called a plumber. The landlord apologised. He had ignored two warnings in 2019."
)


def events(doc):
    return [span.text for span in doc.spans["events"]]


def test_the_models_answer_becomes_a_link(nlp):
    (link,) = nlp("The crew left after the roof collapsed.")._.temporal_links
    assert (link.source.text, link.relation, link.target.text) == ("left", "AFTER", "collapsed")
    assert (link.basis, link.score) == ("model", pytest.approx(0.9479))


def test_each_pair_in_the_same_or_adjacent_sentences_gets_one_link(nlp):
    doc = nlp("It rained. " + TEXT * 8)
    numbers = {sentence.start: n for n, sentence in enumerate(doc.sents)}
    places = [(span.start, numbers[span.sent.start]) for span in doc.spans["events"]]
    expected = [(a, b) for a, m in places for b, n in places if a < b and n - m <= 1]
    assert len(expected) > 50
    assert [(x.source.start, x.target.start) for x in doc._.temporal_links] == expected
    assert links_on_cycles(relations_of(doc)) == 0


def test_given_events_of_any_kind_are_used_and_keep_their_labels(nlp):
    doc = nlp.make_doc("The long trial followed the arrest, and people cheered.")
    doc.spans["events"] = [Span(doc, 4, 6, "CRIME"), doc[:3], doc[2:3]]
    doc = nlp(doc)
    assert events(doc) == ["The long trial", "trial", "the arrest"]
    assert doc.spans["events"][2].label_ == "CRIME"
    assert len(doc._.temporal_links) == 3


def test_a_given_link_is_kept_and_other_events_are_still_found(nlp, word):
    doc = nlp.make_doc("The crew left after the roof collapsed. Police arrived.")
    doc._.temporal_links = [(word(doc, "left"), word(doc, "collapsed"), "BEFORE")]
    link, *others = nlp(doc)._.temporal_links
    assert (link.relation, link.basis) == ("BEFORE", "given")
    assert [other.target.text for other in others] == ["arrived", "arrived"]


@pytest.mark.parametrize("text", ["", " ", "\n\n\t ", "\u200b", "It collapsed.", "!!!"])
def test_too_little_text_gives_no_links_and_no_noise(nlp, capfd, text):
    with warnings.catch_warnings(action="error"):
        doc = nlp(text)
        assert doc._.temporal_links == []
        assert len(doc._.timeline.to_records()) == text.count("collapsed")
    assert capfd.readouterr() == ("", "")


def test_an_endless_sentence_has_a_bounded_number_of_links(nlp):
    doc = nlp.make_doc("ran, " * 400)
    doc.spans["events"] = [doc[i : i + 1] for i in range(0, len(doc), 2)]
    assert 399 <= len(nlp(doc)._.temporal_links) <= 48 * 400


def test_results_survive_storage_and_joining(nlp, rows):
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (stored,) = DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab)
    for copy in (
        stored,
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
    ):
        assert rows(copy) == rows(doc)
        assert copy._.timeline.to_records() == doc._.timeline.to_records()
    joined = Doc.from_docs([nlp("It rained in 1990."), doc])
    assert rows(joined, offset=len(joined.text) - len(TEXT)) == rows(doc)
    assert joined._.timeline[0].date == "1990"


def test_results_survive_merged_entities(web_sm, stand_in, rows):
    entities = [span.text for span in web_sm(TEXT).ents]
    web_sm.add_pipe("event_pair_orderer", config={"pretrained": stand_in})
    doc = web_sm(TEXT)
    assert [span.text for span in doc.ents] == entities
    web_sm.add_pipe("merge_entities")
    merged = web_sm(TEXT)
    assert len(merged) < len(doc)
    for copy in (merged, Doc(doc.vocab).from_bytes(merged.to_bytes())):
        assert rows(copy) == rows(doc)
        assert events(copy) == events(doc)
        assert [(e.event.text, e.date) for e in copy._.timeline] == [
            (e.event.text, e.date) for e in doc._.timeline
        ]
    assert events(web_sm.get_pipe("event_pair_orderer")(merged)) == events(doc)


@pytest.mark.parametrize("factory", ["timex_finder", "timex_embedder", "event_pair_orderer"])
def test_other_languages_are_refused(factory):
    with pytest.raises(TempordError, match="English only"):
        spacy.blank("de").add_pipe(factory)


@pytest.mark.slow
def test_making_a_pipeline_imports_no_model():
    code = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_tempord.pipeline.factories" in modules
    assert "spacy_tempord.models" not in modules
