"""What must hold for a real encoder, whether it finds verbs or reads a chronology."""

import os
import pickle
import subprocess
import sys
import textwrap

import pytest
import spacy

ORDERER = "event_pair_orderer"


@pytest.fixture(params=["all", "verbs"])
def nlp(request, storyteller):
    return storyteller(events=request.param)


@pytest.fixture
def texts(marked_texts):
    own = [one.text for one in marked_texts.values()]
    return [*own, "", " ".join(own * 3)]


def with_events(nlp, text, *words):
    doc = nlp.make_doc(text)
    doc.spans["events"] = [doc[token.i : token.i + 1] for token in doc if token.text in words]
    return doc


def test_wrapping_does_not_matter(nlp, marked_texts):
    def labels(text):
        doc = nlp(with_events(nlp, text, "admitted", "fell", "fever", "review"))
        return [(x.source.text, x.relation, x.score) for x in doc._.temporal_links]

    text = marked_texts["clinic"].text
    assert labels("\r\n".join(textwrap.wrap(text, 40))) == labels(text) != []


def test_events_after_a_flood_of_word_pieces_are_still_read(nlp):
    flood = "zq9xj7kw" * 4 + " x7q9z8k2j5w1v3x7q9z8k2j5w1v3" * 60
    docs = [with_events(nlp, f"{flood}. It sank. We {x}.", "sank", x) for x in ("swam", "fled")]
    swam, fled = (one.pair_logits for one in nlp.get_pipe(ORDERER).predict(docs))
    assert abs(swam - fled).max() > 1e-3


def test_a_batch_and_a_second_run_give_the_same(nlp, texts, told):
    expected = [told(nlp(text)) for text in texts]
    docs = list(nlp.pipe(texts))
    assert [told(doc) for doc in docs] == expected
    assert [told(doc) for doc in nlp.pipe(docs)] == expected


def test_saved_sourced_and_pickled_pipelines_give_the_same(
    storyteller, blank, texts, told, tmp_path
):
    nlp = storyteller()
    expected = told(nlp(texts[0]))
    assert all(expected)
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved")
    blank.add_pipe(ORDERER, name="order", source=loaded)
    blank.to_disk(tmp_path / "renamed")
    from_bytes, from_folder = spacy.blank("en"), spacy.blank("en")
    from_bytes.add_pipe(ORDERER, config={"pretrained": "nowhere"})
    from_bytes.from_bytes(nlp.to_bytes())
    from_folder.add_pipe(ORDERER, config={"pretrained": str(tmp_path / "renamed")})
    renamed, unpickled = spacy.load(tmp_path / "renamed"), pickle.loads(pickle.dumps(nlp))
    for other in (loaded, blank, renamed, from_bytes, from_folder, unpickled):
        assert told(other(texts[0])) == expected


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_worker_processes_give_the_same(texts, tmp_path, method):
    """The bundled model is large enough for torch to start the threads that a fork loses."""
    if method == "fork" and sys.platform == "win32":
        pytest.skip("Windows cannot fork")
    script = tmp_path / "workers.py"
    script.write_text(
        textwrap.dedent(f"""
        import multiprocessing, spacy

        def summary(docs):
            return [([x.relation for x in d._.temporal_links],
                     [(e.event.text, e.earliest, e.latest) for e in d._.timeline]) for d in docs]

        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            nlp = spacy.blank("en")
            nlp.add_pipe("timex_embedder")
            nlp.add_pipe("event_pair_orderer")
            texts = {texts!r}
            expected = summary(map(nlp, texts))
            assert summary(nlp.pipe(texts, n_process=2, batch_size=1)) == expected
            print(any(links for links, _ in expected))
        """)
    )
    environment = {key: x for key, x in os.environ.items() if key != "OMP_NUM_THREADS"}
    done = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, timeout=300, env=environment
    )
    assert (done.stdout, done.stderr) == ("True\n", "")
