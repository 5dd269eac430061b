import pytest

from spacy_tempord import Timex


def values(doc):
    return [(span.text, span._.timex.value) for span in doc.spans["timexes"]]


@pytest.fixture
def finder(blank):
    blank.add_pipe("timex_finder")
    return blank


def test_it_works_alone_and_leaves_entities(finder):
    doc = finder("It grew in the mid-1980s and shut on 4 May 2020.")
    assert values(doc) == [("the mid-1980s", "198"), ("4 May 2020", "2020-05-04")]
    assert doc.spans["timexes"][0]._.timex.mod == "MID"
    assert doc[:1]._.timex is None
    assert not doc.has_annotation("ENT_IOB")


@pytest.mark.parametrize(("day_first", "value"), [(True, "2020-04-03"), (False, "2020-03-04")])
def test_the_orderer_keeps_the_day_first_option(blank, stand_in, day_first, value):
    blank.add_pipe("timex_finder", config={"day_first": day_first})
    blank.add_pipe("event_pair_orderer", config={"pretrained": stand_in})
    assert values(blank("It shut on 03/04/2020.")) == [("03/04/2020", value)]


@pytest.mark.parametrize("pipeline", ["finder", "nlp"])
def test_a_new_reference_date_takes_effect(request, pipeline):
    nlp = request.getfixturevalue(pipeline)
    doc = nlp("It leaked yesterday.")
    doc._.reference_date = "2024-03-01"
    assert values(nlp(doc)) == [("yesterday", "2024-02-29")]


def test_marked_extents_are_resolved_and_given_values_kept(finder):
    doc = finder.make_doc("It shut in May 2020, on Founders Eve, not in 2021.")
    doc.spans["timexes"] = [doc.char_span(11, 19, label="WHEN"), doc[7:9]]
    doc[7:9]._.timex = Timex("DATE", "2020-05-09")
    doc = finder(finder(doc))
    assert values(doc) == [("May 2020", "2020-05"), ("Founders Eve", "2020-05-09")]
    assert doc.spans["timexes"][0].label_ == "WHEN"
    assert doc.spans["timexes"][1]._.timex.earliest == "2020-05-09T00:00:00"


def test_a_value_survives_a_merge_that_widens_it(finder):
    doc = finder("It shut in the summer term of 2020 for good.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[6:8])
    assert doc[6:7]._.timex.value == "2020"
