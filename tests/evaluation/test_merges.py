from collections import Counter
from dataclasses import replace

import pytest

from spacy_tempord import merge_timelines
from spacy_tempord.corpora.case_files import read_case_files
from spacy_tempord.errors import CorpusError
from spacy_tempord.evaluation.merges import count_merges
from spacy_tempord.training.matching.cases import marked_case

MARKED = """=== a | log | -
It {{failed|1 in=t1}} on [[3 May 2024|t1 2024-05-03]].
We {{called|2}} Hale, who {{repaired|3}} it.
=== b | mail | -
It {{stopped|1 in=t1}} on [[4 May 2024|t1 2024-05-04]].
We {{phoned|2}} Hale, and {{cleaned|3}} it.
"""


def write(folder, same):
    (folder / "case.txt").write_text(MARKED)
    (folder / "case.same").write_text(same)
    return folder


def test_pairs_are_counted_as_joined_suggested_and_disputed(nlp, tmp_path):
    (file,) = read_case_files(write(tmp_path, "a:1 b:1\n\na:2 b:2\n"))
    case = marked_case(nlp, file).annotated(nlp)
    x = {one.event.text: one for doc in case.docs for one in doc._.timeline}

    def joined(first, second, **fields):
        return replace(x[first], mentions=(x[first].event, x[second].event), **fields)

    entries = [
        joined("failed", "stopped", disputed=True),
        joined("repaired", "cleaned"),
        replace(x["called"], id="c", similar=("p",), likely=("p", "other")),
        replace(x["phoned"], id="p"),
    ]
    expected = Counter(true=2, joined=2, right=1, suggested=2, disputes=1, agreements=1)
    flags = {"rows": 4, "rows flagged": 1, "flags": 2, "flags right": 1, "disputes flagged": 1}
    assert count_merges(case, entries) == expected + Counter(flags)


@pytest.mark.parametrize("same", ["a:1 b:9", "a:1 b:1\na:1 b:2", "a1 b1"])
def test_a_wrong_list_of_shared_events_is_refused(tmp_path, same):
    with pytest.raises(CorpusError, match=r"case\.same"):
        read_case_files(write(tmp_path, same))


@pytest.mark.slow
def test_the_bundled_matcher_keeps_its_floor(sm, root):
    counts = Counter()
    for file in read_case_files(root / "assets/chronologies/case_files/dev")[:6]:
        case = marked_case(sm, file).annotated(sm)
        counts += count_merges(case, list(merge_timelines(case.docs)))
    assert counts["right"] > 0.75 * counts["joined"]
    assert counts["right"] > 0.2 * counts["true"]
    assert counts["suggested"] > 0.65 * counts["true"]
