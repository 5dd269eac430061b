from collections import Counter
from itertools import combinations, islice

from spacy_tempord.models.timex_targets import pair_label
from spacy_tempord.timex import find_timexes, format_seconds
from spacy_tempord.training.synthetic.timex_pairs import held_out_pairs, training_groups


def keys(groups):
    return {frozenset((a.text, b.text)) for group in groups for a, b in combinations(group, 2)}


def test_held_out_pairs_are_never_trained_on():
    test, dev = keys(held_out_pairs("test")), keys(held_out_pairs("dev"))
    assert (len(test), len(test | dev)) == (5000, 7000)
    assert not keys(islice(training_groups(0), 3000)) & (test | dev)


def test_the_grammar_is_seeded():
    assert next(training_groups(1)) == next(training_groups(1)) != next(training_groups(2))


def test_the_pairs_cover_every_kind():
    pairs = held_out_pairs("dev")
    assert min(Counter(pair_label(a.bounds, b.bounds) for a, b in pairs).values()) > 200
    assert 0.2 < sum(a.bounds.frame == "day" for a, _ in pairs) / len(pairs) < 0.3
    days = [
        [format_seconds(one.bounds.earliest)[:10] for one in pair]
        for pair in pairs
        if pair[0].bounds.frame == "calendar"
    ]
    assert min(days)[0] < "1803" and max(days)[0] > "2098"
    assert sum(a != b and a[:7] == b[:7] for a, b in days) > 50
    assert sum(a != b and a[:4] == b[:4] and a[8:] == b[8:] for a, b in days) > 50


def test_the_finder_reads_full_dates_as_the_grammar_means_them():
    days = [
        one
        for one, _ in held_out_pairs("dev")[:400]
        if one.bounds.frame == "calendar" and one.bounds.latest - one.bounds.earliest < 86400
    ]
    assert len(days) > 100
    for one in days:
        assert [m.timex.bounds for m in find_timexes(f"It was on {one.text}.")] == [one.bounds]
