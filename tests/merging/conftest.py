import pytest

from spacy_tempord import merge_timelines
from spacy_tempord.merging import merge
from spacy_tempord.merging.matching import Match


@pytest.fixture
def merged(monkeypatch):
    """Merge with a matcher that gives one chance to any two events with the same word."""

    def run(*docs, chance=1.0):
        def match(timelines):
            words = [
                (d, e, x.event.text) for d, own in enumerate(timelines) for e, x in enumerate(own)
            ]
            pairs = ((a, b) for a in words for b in words if a[0] < b[0] and a[2] == b[2])
            return [Match(chance, a[:2], b[:2]) for a, b in pairs if chance]

        monkeypatch.setattr(merge, "match_entries", match)
        return merge_timelines(docs)

    return run
