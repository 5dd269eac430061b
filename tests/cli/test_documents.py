import typer
from typer.testing import CliRunner

from spacy_tempord.cli.documents import documents


def test_a_listing_is_written_edited_and_given_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("It fell on 03/04/2024.")
    app, listing = typer.Typer(), tmp_path / "listing.csv"
    app.command()(documents)
    first = CliRunner().invoke(app, [".", "-o", "listing.csv"])
    assert (first.exit_code, "only a guess" in first.output) == (0, True)
    listing.write_bytes(listing.read_bytes().replace(b"yes,,,", b"yes,5 May 2024,,day first"))
    second = CliRunner().invoke(app, ["a.txt", "--listing", "listing.csv"])
    assert second.output.splitlines()[1:] == [
        "a.txt,yes,2024-05-05,the listing,day first,the listing,,4,"
    ]
