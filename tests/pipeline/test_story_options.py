"""The options `events` and `statuses`."""

import pytest
import spacy

from spacy_tempord import TempordError

ORDERER = "event_pair_orderer"
ALL = ["happened", "planned", "negated", "possible"]


def events(nlp, doc):
    doc = nlp(doc)
    return [span.text for span in doc.spans["events"]]


@pytest.mark.parametrize(
    ("statuses", "clinic", "diary"),
    [
        (None, "admitted fell review", "left storm"),
        (["happened"], "admitted fell", "left storm"),
        ([" Planned"], "review", ""),
        (["negated", "possible"], "fever", "flood"),
        (ALL, "admitted fell fever review", "left storm flood"),
    ],
)
def test_statuses_say_which_events_to_keep(storyteller, bare, statuses, clinic, diary):
    nlp = storyteller(**{"statuses": statuses} if statuses else {})
    assert events(nlp, bare(nlp, "clinic")) == clinic.split()
    assert events(nlp, bare(nlp, "diary")) == diary.split()


def test_verbs_have_their_own_head_and_share_that_for_dates(storyteller, bare):
    nlp = storyteller(events="verbs")
    (entry,) = nlp(bare(nlp, "clinic"))._.timeline
    assert (entry.event.text, entry.date) == ("admitted", "2021-03-12") and entry.date_score > 0.9
    assert [span.text for span in entry.mentions] == ["admitted"]


def test_a_rerun_for_verbs_keeps_nothing_of_the_story(storyteller, bare, told):
    story, verbs = storyteller(), storyteller(events="verbs")
    doc, plain = story(bare(story, "clinic")), bare(verbs, "clinic")
    plain.spans["events"] = [plain[span.start : span.end] for span in doc.spans["events"]]
    assert told(verbs(doc)) == told(verbs(plain))


@pytest.mark.parametrize("options", [{"events": "verbs"}, {"statuses": ["negated"]}])
def test_the_options_are_saved(storyteller, bare, tmp_path, options):
    nlp, default = storyteller(**options), storyteller()
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    found = [events(one, bare(one, "clinic")) for one in (loaded, nlp, default)]
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"events": "nouns"}, TempordError, '`events` is \'nouns\'.*"all" or "verbs"'),
        ({"statuses": ["done"]}, TempordError, "'done' is not a status.*happened, planned"),
        ({"statuses": []}, TempordError, "`statuses` is empty"),
        ({"statuses": "happened"}, ValueError, "statuses"),
    ],
)
def test_mistakes_end_in_a_message(blank, options, error, message):
    with pytest.raises(error, match=message):
        blank.add_pipe(ORDERER, config=options)


def test_a_pipeline_saved_without_the_options_finds_what_it_did(root):
    """Its weights are random. It finds what the release did, and borrows sm's dating."""
    folder = root / "tests" / "data" / "format1" / "pipeline"
    assert "events" not in spacy.util.load_config(folder / "config.cfg")["components"][ORDERER]
    doc = spacy.load(folder)("The hearing began in 1990. It did not end, and a fire followed.")
    dates = {entry.event.text: entry.date for entry in doc._.timeline}
    assert sorted(dates) == sorted("The hearing did not end and a fire followed".split())
    assert dates["hearing"] == "1990"
    scores = [link.score for link in doc._.temporal_links[:4]]
    assert scores == pytest.approx([0.2921, 0.2861, 0.2876, 0.2834], abs=2e-4)
