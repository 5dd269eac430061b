"""`spacy-tempord evaluate`."""

from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from ..corpora.matres import DEV_DOCUMENTS
from ..errors import TempordError
from ..relations import RELATIONS
from .inputs import Events, require_some_input

_COLUMNS = ("accuracy", "precision", "recall", "f1", "awareness", "average")
_THRESHOLDS = {"thresholds": "links", "date_thresholds": "dates"}


def evaluate(
    model: Annotated[str, typer.Argument(help='"sm", "trf", or a saved or installed pipeline.')],
    data: Annotated[
        list[Path] | None,
        typer.Argument(help="DocBins, JSON Lines or marked texts (.txt), or folders of them."),
    ] = None,
    corpora: Annotated[
        Path | None,
        typer.Option(help="The corpora folder: adds timex, date and whole-document scores."),
    ] = None,
    test_sets: Annotated[
        bool, typer.Option(help="Score the corpora that are for reporting only.")
    ] = True,
    dev_documents: Annotated[int, typer.Option(help="As given to `convert`.")] = DEV_DOCUMENTS,
    output: Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")] = None,
    events: Events = None,
) -> None:
    """Score a model's chronologies and links, by default on the kind of events that are marked."""
    if not data and corpora is None:
        raise TempordError("There is nothing to score. Give a DocBin, or --corpora.")
    require_some_input(data)

    import srsly

    from ..evaluation.scorecard import corpus_sections, data_sections
    from ..pipeline.loading import load_pipeline

    nlp = load_pipeline(model)
    sections = data_sections(nlp, data or [], events)
    if corpora is not None:
        more = corpus_sections(nlp, corpora, dev_documents, test_sets=test_sets, events=events)
        sections = chain(sections, more)
    results = {}
    for title, scores in sections:
        results[title] = scores
        typer.echo("\n".join([f"\n== {title}", *_lines(scores)]))
    if output is not None:
        output.parent.mkdir(parents=True, exist_ok=True)
        srsly.write_json(output, results)


def _number(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{100 * value:.1f}"


def _row(name: str, cells: Any) -> str:
    return f"{name:<28}" + "".join(f"{cell:>11}" for cell in cells)


def _lines(scores: dict[str, Any] | None) -> list[str]:
    if scores is None:
        return ["not scored: the corpus is not in the folder"]
    lines = []
    if systems := scores.get("systems"):
        lines.append(_row(f"{next(iter(systems.values()))['pairs']} gold pairs", _COLUMNS))
        lines += [_row(name, (_number(row[c]) for c in _COLUMNS)) for name, row in systems.items()]
        for name, row in systems.items():
            if "," not in name and name != "always BEFORE":
                lines += ["", _row(f"{name}: gold \\ ours", RELATIONS)]
                lines += map(_row, RELATIONS, row["confusion"])
        lines.append("")
    for key, value in scores.items():
        if key == "events":
            lines += [_row(f"event {name}", [_number(one)]) for name, one in value.items()]
        elif key == "chronology":
            lines += [_row(name, [_number(one)]) for name, one in value.items()]
        elif key == "intervals":
            lines += [
                _row(f"{name}, 95% interval", map(_number, ends)) for name, ends in value.items()
            ]
        elif key in _THRESHOLDS:
            lines.append(_row(f"{_THRESHOLDS[key]} with a score from", ["coverage", "precision"]))
            lines += [_row(f"  {row['from']}", map(_number, [*row.values()][1:])) for row in value]
        elif key != "systems":
            lines.append(_row(key.replace("_", " "), [_number(value)]))
    return lines
