from spacy.training import Example

from spacy_tempord.corpora.marked import parse_marked
from spacy_tempord.corpora.news_timelines import read_news_timelines
from spacy_tempord.pipeline.scoring import score_links
from spacy_tempord.training.marked_references import marked_reference

TEXT = """a | note | 2020-06-01
Rome {{fell|1 in=t1}} in [[44 BC|t1 BC0044]]. It {{rains|2 then=now}}, and nobody {{came|3 no}}.
I am {{away|4 plan from=t2 to=t3}} from [[8 June|t2 2020-06-08]] to [[9 June|t3 2020-06-09]].
--- order
1 < 2 < 4"""
NEWS = """<TimeML><DOCID>7</DOCID><TEXT><s id="1">It <EVENT eid="e1">sold</EVENT> .</s>
<s id="2">It <EVENT eid="e2">sold</EVENT> and <EVENT eid="e3">broke down</EVENT> .</s>
</TEXT></TimeML>"""


def test_the_scorer_judges_a_docs_timeline_by_the_marks(blank):
    def scores(text):
        docs = [marked_reference(blank, parse_marked(one)) for one in (text, TEXT)]
        found = score_links([Example(*docs)])
        return [
            round(found[f"chronology_{key}"], 2) for key in ("events", "dated", "wrong", "ends")
        ]

    assert scores(TEXT.replace("{{came|3 no}}", "came")) == [1.0, 1.0, 0.0, 1.0]
    assert scores(TEXT.replace("BC0044", "BC0045").replace(" to=t3", "")) == [0.86, 0.67, 0.33, 0.0]


def test_a_news_timelines_mentions_are_found_by_sentence_and_word(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/7.tml").write_text(NEWS)
    rows = "Shop\n1\t2005\t7-2-sold\t7-0-title\n2\t2006-01\t7-2-broke_down\n"
    (tmp_path / "a/shop.txt").write_text(rows)
    ((source, dates),) = read_news_timelines(tmp_path)
    after = {source.text[start:][:8]: date for ((start, _),), date in dates.items()}
    assert after == {"sold and": "2005", "broke do": "2006-01"}
