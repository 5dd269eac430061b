"""The order of a merged timeline, and seeded checks on random case files."""

import random
from itertools import combinations

import networkx
import pytest

WORDS = "opened closed failed called signed moved started stopped".split()
TIMES = [
    *("on 3 May 2022", "on 4 May 2022", "on 9 May 2022", "in May 2022", "in 2021", "in June 2022"),
    *("by 5 May 2022", "after 4 May 2022", "yesterday", "on 7 May", "at 10:30", "two days later"),
    *("at 2022-05-03T23:30-05:00", "at 2022-05-04T01:00+02:00", "again", "again", "at last"),
]


def case_file(annotate, seed):
    chance, docs = random.Random(seed), []
    for number in range(chance.randint(2, 5)):
        sentences = [
            f"Unit {number} {chance.choice(['', '', 'had '])}{word} {chance.choice(TIMES)}."
            for word in chance.sample(WORDS, chance.randint(0, 6))
        ]
        if docs and chance.random() < 0.4:
            sentences.append(f"\n\n> {chance.choice(docs).text}")
        date = chance.choice([None, "2022-05-10", "2022-07-01"])
        docs.append(annotate(" ".join(sentences), date, chance.choice([None, f"{number}.txt"])))
    return docs


def words(timeline):
    return [entry.event.text for entry in timeline]


@pytest.mark.parametrize("seed", range(25))
def test_there_is_no_cycle_and_the_order_of_the_files_does_not_count(annotate, merged, seed):
    docs = case_file(annotate, seed)
    timeline = merged(*docs)
    assert networkx.is_directed_acyclic_graph(graph := timeline.to_networkx())
    assert len({entry.id for entry in timeline}) == len(timeline)
    for (i, a), (j, b) in combinations(enumerate(timeline), 2):
        relation = timeline.relation(a, b)
        assert relation != "AFTER"
        assert (relation == "BEFORE") == networkx.has_path(graph, i, j)
        assert bool(timeline.explain(a, b)) == (relation != "VAGUE")
    random.Random(seed).shuffle(docs)
    for others in (docs, docs[::-1]):
        assert merged(*others).to_records() == timeline.to_records()


@pytest.mark.parametrize("seed", range(25))
def test_each_documents_own_order_holds(annotate, merged, seed):
    docs = [doc for doc in case_file(annotate, seed) if ">" not in doc.text]
    timeline = merged(*docs, chance=0)
    for own in (doc._.timeline for doc in docs):
        for a, b in combinations(own, 2):
            assert own.relation(a, b) in ("VAGUE", timeline.relation(a, b))


@pytest.mark.parametrize("seed", range(10))
def test_the_same_files_twice_change_no_row(annotate, merged, seed):
    def rows(*docs):
        return [(x.id, x.when, x.disputed, x.rank, x.similar) for x in merged(*docs)]

    docs = case_file(annotate, seed)
    assert rows(*docs, *case_file(annotate, seed)) == rows(*docs)


def test_undated_events_stay_by_their_neighbours_or_come_last(annotate, merged):
    timeline = merged(
        annotate("Somebody laughed. Nobody cared."),
        annotate("The mill opened in 1990. It prospered. It closed in 2010."),
        annotate("The road flooded in 1980. The bridge fell in 2000."),
    )
    assert words(timeline) == "flooded opened prospered fell closed laughed cared".split()
    assert timeline.relation(timeline[2], timeline[3]) == "VAGUE"


def test_a_rough_time_is_listed_at_its_middle(annotate, merged):
    rough = annotate("We left at about 3 am on 10 March 2024.")
    assert words(merged(rough, annotate("It rang on 10 March 2024 at 02:51."))) == ["rang", "left"]


@pytest.mark.parametrize(
    "texts",
    [
        ("She arrived. She recovered two days later.", "He came. He left nine days later."),
        ("It started at 09:00. She recovered at 10:00.", "He came at 11:00. He left at 12:00."),
    ],
)
def test_times_with_different_origins_are_not_compared(annotate, merged, texts):
    first, second = docs = [annotate(text) for text in texts]
    timeline = merged(*docs)
    assert timeline.relation(*first.spans["events"]) == "BEFORE"
    assert timeline.relation(first.spans["events"][1], second.spans["events"][1]) == "VAGUE"


def test_a_joined_event_carries_the_order_across(annotate, merged):
    timeline = merged(annotate("It sparked and burst."), annotate("The tank burst and we left."))
    assert [str(x).split(" (")[0] for x in timeline.explain(timeline[0], timeline[2])] == [
        "sparked BEFORE burst",
        "burst BEFORE left",
    ]


def test_ids_hold_when_files_are_added_or_renamed(annotate, merged):
    text = "The dam burst in May 2022. We left."
    before = {x.id for x in merged(annotate(text, "2022-06-01", "a"))}
    later = annotate("It burst on 3 May 2022. They moved.", "2022-07-01")
    after = merged(later, annotate(text, "2022-06-01", "moved/b"), annotate("It opened in 1950."))
    assert {x.event.text for x in after if x.id in before} == {"burst", "left"}


def test_a_document_that_dates_nothing_is_listed_where_it_was_written(annotate, merged):
    timeline = merged(
        annotate("I called.", "1999-05-03"), annotate("It rose in 1990. It fell in 2000.")
    )
    assert [(x.event.text, x.when) for x in timeline][:2] == [("rose", "1990"), ("called", "")]
