"""A chronology model's answers reach the outputs of `spacy-tempord timeline`."""

import pytest


@pytest.fixture
def timeline(run, overfitted, marked_texts):
    def printed(format):
        text = marked_texts["clinic"]
        options = ["--model", overfitted[1], "--date", text.date, "--format", format]
        status, output, errors = run("timeline", *options, stdin=text.text.encode())
        assert (status, errors) == (0, "")
        return output

    return printed


@pytest.mark.parametrize("format", ["text", "html", "csv", "jsonl", "dot"])
def test_the_output_has_the_counted_date(timeline, format):
    output = timeline(format)
    assert "2021-03-09" in output or "9 Mar 2021" in output


def test_an_export_gives_what_the_model_gave(run, timeline, tmp_path):
    (tmp_path / "a.jsonl").write_text(timeline("jsonl"), "utf8")
    for format in ("text", "csv", "timeml"):
        assert run("timeline", tmp_path / "a.jsonl", "--format", format)[1] == timeline(format)
