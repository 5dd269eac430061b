"""Training the chronology architecture."""

import numpy
import pytest
import spacy
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_tempord import TempordError

ORDERER = "event_pair_orderer"
STORY_HEADS = ("tags", "story", "anchors", "repeats", "origins", "order")
CHRONOLOGIES = {
    "clinic": [
        ("fell", "happened", "2021-03-09", "counted"),
        ("admitted", "happened", "2021-03-12", "stated"),
        ("review", "planned", "2022-05-04", "stated"),
    ],
    "diary": [
        ("storm", "happened", "2020-06-09", "context"),
        ("left", "happened", "2020-06-09", "context"),
    ],
    "life": [("taught", "happened", "1901", "stated"), ("rested", "happened", None, "bounded")],
    "quiet": [],
}


@pytest.fixture
def start(story_model, story_example, marked_texts):
    def started(model=(), events="all", **options):
        fix_random_seed(0)
        nlp = spacy.blank("en")
        config = {"model": story_model | dict(model), "events": events}
        orderer = nlp.add_pipe(ORDERER, config=config)
        examples = [story_example(nlp, text) for text in marked_texts.values()]
        orderer.initialize(lambda: examples, **options)
        return nlp, orderer, examples

    return started


def heads(orderer):
    return {name: orderer.model.get_ref(name).to_bytes() for name in STORY_HEADS}


def verb_logits(nlp):
    doc = nlp.make_doc("It fell in 1990 and rose.")
    doc.spans["events"] = [doc[1:2], doc[5:6]]
    orderer = nlp.get_pipe(ORDERER)
    orderer.events = "verbs"
    return orderer.predict([doc])[0].pair_logits.tolist()


def test_it_overfits_and_gives_the_same_after_reloading(overfitted, storyteller, bare, told):
    nlp, folder = overfitted
    others = spacy.load(folder), storyteller()
    for name, expected in CHRONOLOGIES.items():
        doc = nlp(bare(nlp, name))
        assert [(e.event.text, e.status, e.date, e.date_basis) for e in doc._.timeline] == expected
        assert [told(other(bare(other, name))) for other in others] == [told(doc)] * 2


def test_it_learns_mentions_origins_ends_and_lengths(storyteller, bare):
    nlp = storyteller()
    fell, admitted, _ = nlp(bare(nlp, "clinic"))._.timeline
    assert [span.text for span in admitted.mentions] == ["admitted", "admission"]
    assert (fell.origin.text, fell.offset) == ("admitted", "-P3D")
    taught, rested = nlp(bare(nlp, "life"))._.timeline
    assert (taught.end_earliest, taught.end_latest) == (
        "1906-01-01T00:00:00",
        "1906-12-31T23:59:59",
    )
    assert (taught.duration, rested.duration) == (None, "P2Y")


def test_an_update_moves_every_head_and_not_the_timex_encoder(start):
    nlp, orderer, examples = start()
    before, timex = heads(orderer), orderer.model.get_ref("timex_encoder").to_bytes()
    assert nlp.update(examples, sgd=nlp.create_optimizer())[ORDERER] > 0
    assert [name for name, data in heads(orderer).items() if data == before[name]] == []
    assert orderer.model.get_ref("timex_encoder").to_bytes() == timex


def test_for_verbs_an_update_leaves_the_story_heads(start):
    nlp, orderer, examples = start(events="verbs")
    before, logits = heads(orderer), verb_logits(nlp)
    nlp.update(examples, sgd=nlp.create_optimizer())
    assert heads(orderer) == before
    assert verb_logits(nlp) != logits


def test_what_is_unlabelled_teaches_nothing(start):
    nlp, *_ = start()
    texts = ("It fell in 1990, two days after surgery.", "It fell.", "", " ", "\n\n")
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts]
    assert nlp.update(examples, sgd=nlp.create_optimizer()) == {ORDERER: 0.0}


def test_links_alone_teach_the_order_and_nothing_else(start):
    nlp, orderer, _ = start()
    gold = nlp.make_doc("We left in 1990 after it burst.")
    gold._.temporal_links = [(gold[1], gold[6], "AFTER")]
    before, optimizer = heads(orderer), nlp.create_optimizer()
    optimizer.L2 = 0.0
    nlp.update([Example(nlp.make_doc(gold.text), gold)], sgd=optimizer)
    assert [name for name, data in heads(orderer).items() if data != before[name]] == [
        "story",
        "order",
    ]


def test_get_loss_takes_predictions(overfitted, story_example, marked_texts, start):
    def loss(nlp):
        example, orderer = story_example(nlp, marked_texts["diary"]), nlp.get_pipe(ORDERER)
        doc = example.predicted
        doc.spans["events"] = [doc[one.start : one.end] for one in example.y.spans["events"]]
        return orderer.get_loss([example], orderer.predict([doc]))[0]

    assert loss(overfitted[0]) < loss(start()[0]) / 2


@pytest.mark.parametrize("ranks", [(0, 0), (2, 2)], ids=["whole", "second adapter"])
def test_it_starts_from_an_orderer_of_verbs(start, story_model, blank, tmp_path, ranks):
    encoder = story_model["encoder"] | {"adapter_rank": ranks[0], "adapted_blocks": 1}
    blank.add_pipe(ORDERER, config={"model": encoder})
    gold = blank.make_doc("It fell.")
    gold.spans["events"] = [gold[1:2]]
    blank.initialize(lambda: [Example(blank.make_doc(gold.text), gold)])
    blank.to_disk(tmp_path / "verbs")
    model = {"encoder": encoder, "adapter_rank": ranks[1]}
    nlp, orderer, examples = start(model, start_from=str(tmp_path / "verbs"))
    assert verb_logits(nlp) == verb_logits(blank)
    orderer.events, optimizer = "all", nlp.create_optimizer()
    for _ in range(2):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path / "story")
    loaded = spacy.load(tmp_path / "story")
    one, other = (
        pipeline.get_pipe(ORDERER).predict([examples[0].reference.copy()])[0].pair_logits
        for pipeline in (nlp, loaded)
    )
    numpy.testing.assert_array_equal(one, other)
    # Only a second adapter leaves the answers for verbs as they were.
    assert (verb_logits(loaded) == verb_logits(blank)) == bool(ranks[1])


def test_heads_can_start_from_another_models(start, overfitted, root):
    trained, folder = overfitted
    _, orderer, _ = start(heads_from=folder)
    assert heads(orderer) == heads(trained.get_pipe(ORDERER))
    with pytest.raises(TempordError, match="two chronology models"):
        start(heads_from=str(root / "tests" / "data" / "format1" / "pipeline"))


def test_a_second_adapter_needs_a_first(start):
    with pytest.raises(TempordError, match="needs an encoder that has an adapter"):
        start({"adapter_rank": 2})
