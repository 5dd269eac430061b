import json

import pytest
import spacy

from spacy_tempord import TempordError
from spacy_tempord.corrections.file import read_corrections
from spacy_tempord.training.corrected import corrected_docs
from spacy_tempord.training.story_excerpts import story_excerpts
from spacy_tempord.training.story_labels import complete_labels

TEXT = "The pump failed on 3 May 2021 and we called him on 9 May 2021. The inspection came later. "


def lessons(nlp, texts, *changes):
    docs, places = corrected_docs(nlp, map(nlp.make_doc, texts), read_corrections(changes), print)
    return [
        {entry.event.text: (entry.date, entry.status) for entry in part._.timeline}
        for doc, own in zip(docs, places, strict=True)
        for part in story_excerpts(complete_labels(nlp, doc), 30, own)
    ]


def to(word, **fields):
    return {"event": {"word": word}, **fields}


def test_only_the_corrected_passages_are_taught(nlp):
    changes = [to("failed", date="about 9 May 2021"), to("called", date="", status="planned")]
    changes += [to("inspection", add=True), to("came", drop=True), to("sank", note="no lesson")]
    first, *others = lessons(
        nlp, [TEXT + "All is well. " * 40 + "It rained.", "It sank."], *changes
    )
    assert first == {
        "failed": ("2021-05-09", "happened"),
        "called": (None, "planned"),
        "inspection": (None, "happened"),
    }
    assert not any("rained" in one or "sank" in one for one in others)


def test_a_date_from_elsewhere_does_not_unteach_what_a_source_says(nlp):
    change = to("failed", also=[{"word": "stopped"}], date="1 June 2021")
    first, second = lessons(nlp, [TEXT, "It stopped on 1 June 2021."], change)
    assert (first["failed"][0], second["stopped"][0]) == ("2021-05-03", "2021-06-01")


def test_notes_teach_nothing(nlp):
    with pytest.raises(TempordError, match="No correction teaches"):
        lessons(nlp, [TEXT], to("failed", note="mine"))


@pytest.mark.slow
def test_finetune_learns_them(run, overfitted, tmp_path):
    (tmp_path / "a.txt").write_text(text := "The pump failed. The inspection came later.")
    found = [entry.event.text for entry in overfitted[0](text)._.timeline]
    word = next(one for one in ("inspection", "pump", "later") if one not in found)
    head = {"spacy-tempord": "corrections", "version": 1}
    changes = [to(word, add=True, status="planned")]
    (tmp_path / "c.json").write_text(json.dumps(head | {"changes": changes}))
    options = "--corrections", tmp_path / "c.json", "--model", overfitted[1], "--learn-rate", 0.01
    assert run("finetune", tmp_path / "a.txt", tmp_path / "model", *options)[0] == 0
    timeline = spacy.load(tmp_path / "model")(text)._.timeline
    assert (word, "planned") in [(entry.event.text, entry.status) for entry in timeline]
