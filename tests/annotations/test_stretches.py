"""Reruns on Docs that were joined, cut or edited."""

import json

import pytest
from spacy.tokens import Doc

from spacy_tempord import TempordError
from spacy_tempord.pipeline.timex_finder import TimexFinder, ensure_timexes

pytestmark = pytest.mark.filterwarnings("ignore:.*W101")


def values(doc):
    return [span._.timex.value for span in doc.spans["timexes"]]


def events(doc):
    return [span.text for span in doc.spans["events"]]


@pytest.fixture(params=["finder", "orderer"])
def rerun(request):
    def run(doc):
        for _ in range(2):
            TimexFinder()(doc) if request.param == "finder" else ensure_timexes(doc)
        return doc

    return run


def test_joined_docs_keep_their_own_reference_dates(order, rerun):
    docs = [order("It leaked yesterday.", date) for date in ("2024-03-13", "2020-01-01")]
    joined = rerun(Doc.from_docs(docs))
    assert values(joined) == ["2024-03-12", "2019-12-31"]
    joined._.reference_date = "2000-05-05"
    assert values(rerun(joined)) == ["2000-05-04"] * 2


def test_an_excerpt_keeps_values_that_rest_on_what_was_cut_off(order, rerun):
    text = "It opened on 4 May 2020. It closed two days later. It leaked yesterday."
    excerpt = order(text, "2024-03-13")[7:].as_doc(copy_user_data=True)
    assert values(rerun(excerpt)) == ["2020-05-06", "2024-03-12"]


def test_what_was_cut_off_does_not_land_on_a_joined_doc(order, blank):
    excerpt = order("It opened in 1980. It closed in 1990.")[:5].as_doc(copy_user_data=True)
    joined = Doc.from_docs([excerpt, blank("We shoved a cart up the long hill.")])
    assert joined._.temporal_links == []
    assert [entry.date for entry in order(joined)._.timeline] == ["1980", None]


def test_a_reference_date_counts_after_the_group_was_assigned(order, rerun):
    doc = order("It leaked yesterday. It burned today.", "2024-03-13")
    doc.spans["timexes"] = list(doc.spans["timexes"])[:1]
    doc._.reference_date = "2020-01-01"
    assert values(rerun(doc)) == ["2019-12-31"]
    doc._.reference_date = None
    assert values(rerun(doc)) == ["XXXX-XX-XX"]


@pytest.mark.parametrize("raw_first", [False, True])
def test_only_the_raw_part_of_a_join_is_searched(order, blank, raw_first):
    done = order("It leaked yesterday and rusted in 1990.", "2024-03-13")
    del done.spans["events"][1]
    del done.spans["timexes"][1]
    done = order(done)
    raw = blank("They arrived in 2001. They stayed today.")
    joined = order(order(Doc.from_docs([raw, done] if raw_first else [done, raw])))
    assert sorted(events(joined)) == ["arrived", "leaked", "stayed"]
    assert sorted(values(joined)) == ["2001", "2024-03-12", "XXXX-XX-XX"]
    assert len(list(joined.sents)) == 3


def test_results_survive_json(order):
    doc = order("It leaked yesterday. It opened in 1990.", "2024-03-13")
    data = json.loads(json.dumps(doc.to_json(underscore=["tempord"])))
    copy = Doc(doc.vocab).from_json(data)
    assert (copy._.reference_date, values(copy)) == ("2024-03-13", ["2024-03-12", "1990"])
    assert [(x.relation, x.basis) for x in copy._.temporal_links] == [("AFTER", "dates")]
    assert copy._.timeline.to_records() == doc._.timeline.to_records()
    with pytest.raises(TempordError, match="takes only"):
        copy._.tempord = [["links"]]
    assert len(copy._.temporal_links) == 1
