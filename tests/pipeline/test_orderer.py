import pickle
import subprocess
import sys
import textwrap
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
TEXTS = [TEXT, "The crew left after the roof collapsed.", "", "It rained. " + TEXT * 8]


def events(doc):
    return [span.text for span in doc.spans["events"]]


def test_the_first_example(nlp):
    (link,) = nlp("The crew left after the roof collapsed.")._.temporal_links
    assert (link.source.text, link.relation, link.target.text) == ("left", "AFTER", "collapsed")
    assert link.basis == "model"


@pytest.mark.parametrize("middle", ["It did not restart.", "They planned to restart it."])
def test_events_are_on_the_main_axis(nlp, middle):
    found = events(nlp(f"The turbine stopped. {middle} An engineer arrived."))
    assert {"stopped", "arrived"} <= set(found)
    assert "restart" not in found


def test_each_pair_in_the_same_or_adjacent_sentences_gets_one_link(nlp):
    doc = nlp(TEXTS[-1])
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


def test_layout_does_not_matter(nlp):
    def labels(text):
        return [(x.source.text, x.relation, x.score) for x in nlp(text)._.temporal_links]

    assert labels("\r\n".join(textwrap.wrap(TEXT, 30))) == labels(TEXT)


def test_an_endless_sentence_has_a_bounded_number_of_links(nlp):
    doc = nlp.make_doc("ran, " * 400)
    doc.spans["events"] = [doc[i : i + 1] for i in range(0, len(doc), 2)]
    assert 399 <= len(nlp(doc)._.temporal_links) <= 48 * 400


def test_events_after_a_flood_of_word_pieces_are_still_read(nlp):
    doc = nlp("zq9xj7kw" * 4 + " x7q9z8k2j5w1v3x7q9z8k2j5w1v3" * 60 + ". It sank. We swam.")
    assert events(doc)[-1] == "swam"


def test_a_batch_and_a_second_run_give_the_same_links(nlp, rows):
    expected = [rows(nlp(text)) for text in TEXTS]
    docs = list(nlp.pipe(TEXTS))
    assert [rows(doc) for doc in docs] == expected
    assert [rows(doc) for doc in nlp.pipe(docs)] == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes_give_the_same_links(tmp_path, method):
    if method == "fork" and sys.platform == "win32":
        pytest.skip("Windows cannot fork")
    script = tmp_path / "workers.py"
    script.write_text(
        textwrap.dedent(f"""
        import multiprocessing, spacy

        def summary(docs):
            return [([x.relation for x in d._.temporal_links], d._.timeline.to_records())
                    for d in docs]

        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            nlp = spacy.blank("en")
            nlp.add_pipe("timex_embedder")
            nlp.add_pipe("event_pair_orderer")
            texts = {TEXTS!r}
            expected = summary(map(nlp, texts))
            assert summary(nlp.pipe(texts, n_process=2, batch_size=1)) == expected
            print(len(expected[1][0]))
        """)
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_saved_sourced_and_pickled_pipelines_give_the_same_links(nlp, blank, rows, tmp_path):
    expected = rows(nlp(TEXT))
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved")
    blank.add_pipe("event_pair_orderer", name="order", source=loaded)
    blank.to_disk(tmp_path / "renamed")
    from_bytes, from_folder = spacy.blank("en"), spacy.blank("en")
    from_bytes.add_pipe("event_pair_orderer", config={"pretrained": "nowhere"})
    from_bytes.from_bytes(nlp.to_bytes())
    from_folder.add_pipe("event_pair_orderer", config={"pretrained": str(tmp_path / "renamed")})
    renamed, unpickled = spacy.load(tmp_path / "renamed"), pickle.loads(pickle.dumps(nlp))
    for other in (loaded, blank, renamed, from_bytes, from_folder, unpickled):
        assert rows(other(TEXT)) == expected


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


def test_results_survive_merged_entities(web_sm, rows):
    entities = [span.text for span in web_sm(TEXT).ents]
    web_sm.add_pipe("event_pair_orderer")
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


def test_making_a_pipeline_imports_no_model():
    code = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_tempord.pipeline.factories" in modules
    assert "spacy_tempord.models" not in modules
