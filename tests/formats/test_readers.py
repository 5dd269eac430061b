import json

import pytest

from spacy_tempord import TempordError, export_doc, read_export

TEXT = "The crew left after the roof collapsed in 1990."


def link(source="left@9", target="collapsed@29", relation="after", **more):
    return {"source": source, "target": target, "relation": relation, **more}


@pytest.fixture
def read(tmp_path):
    def read_records(*records):
        path = tmp_path / "a.jsonl"
        path.write_text("\n".join(json.dumps({"text": TEXT, **record}) for record in records))
        return [doc for _, doc in read_export(path)]

    return read_records


def test_annotation_may_be_partial(read):
    links, events = read({"links": [link([29, 38], [9, 13], "BEFORE")]}, {"events": ["left@9"]})
    (only,) = links._.temporal_links
    assert (only.source.text, only.relation, only.basis) == ("left", "AFTER", "given")
    assert "events" not in links.spans
    assert ([span.text for span in events.spans["events"]], events._.temporal_links) == (
        ["left"],
        [],
    )


def test_corrections_to_an_export(read, nlp):
    record = json.loads(export_doc(nlp(TEXT), "jsonl"))
    (added,) = read({**record, "links": [*record["links"], link(relation="EQUAL")]})
    assert [one.relation for one in added._.temporal_links] == ["EQUAL"]
    (struck,) = read({**record, "events": record["events"][:1]})
    assert (len(struck._.timeline), struck._.temporal_links) == (1, [])
    (redated,) = read({**record, "timexes": [{**record["timexes"][0], "value": "1890"}]})
    assert redated._.timeline[0].earliest == "1890-01-01T00:00:00"


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"links": [link("left@8")]}, r"links\[0\]: .*' lef'. Try 'left@9'"),
        ({"links": [link("fled@9")]}, "Use words of the text"),
        ({"links": [link([9, 12])]}, "whole word"),
        ({"links": [link([13, 9])]}, "the start first"),
        ({"links": [link([9, 500])]}, "the start first"),
        ({"links": [link("left")]}, "not a span"),
        ({"links": [link(target="left@9")]}, "to itself"),
        ({"links": [link(relation="DURING")]}, "'DURING' is not a relation"),
        ({"links": [link(score="high")]}, "score"),
        ({"links": [link(), link(relation="BEFORE")]}, r"links\[1\]: an earlier link"),
        ({"links": [{"source": "left@9"}]}, "lacks 'target'"),
        ({"links": [7]}, "wrong shape"),
        ({"links": link()}, "not a list"),
        ({"events": ["left@9"], "links": [link()]}, "'collapsed@29' is not in 'events'"),
        ({"events": [{"id": "left@9", "anchors": [{"kind": "x", "timex": "1990@42"}]}]}, "anchor"),
        ({"timexes": [{"id": "1990@42", "type": "DATE", "value": 1990}]}, "wrong shape"),
        ({"text": None}, "text"),
        ({"date": "soon"}, "not a full date"),
        ({"tempord": 99}, "Upgrade"),
    ],
)
def test_every_bad_line_is_named(read, record, cause):
    with pytest.raises(TempordError, match=rf"a\.jsonl:2: .*{cause}.*\n.*a\.jsonl:4: "):
        read({}, record, {}, record)


def test_other_peoples_timeml(root):
    path = min((root / "assets/tiny/TempEval3/Training").rglob("*.tml"))
    ((_, doc),) = read_export(path)
    assert len(doc.spans["events"]) == path.read_text("utf8").count("<EVENT ")
