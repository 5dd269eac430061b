"""A program written against a release keeps working: names may be added, never changed.

Each folder of `data/releases` describes one release. Never edit one. To add the next, run
`python tests/test_public_surface.py > tests/data/releases/COMMIT/surface.json`.
"""

import dataclasses
import inspect
import json
from importlib.metadata import distribution
from pathlib import Path

import pytest
import spacy
import typer
from spacy.tokens import Doc, Span

import spacy_tempord
from spacy_tempord.cli import app

RELEASES = sorted((Path(__file__).parent / "data" / "releases").iterdir())
FORMATS = ("text", "html", "csv", "jsonl", "timeml", "dot")
REQUIRED = "required"


def signature(function):
    """Give the arguments that can be passed by position, in order, and each one's default."""
    own = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    return {
        "positional": [one.name for one in own if one.kind is one.POSITIONAL_OR_KEYWORD],
        "arguments": {
            one.name: REQUIRED if one.default is one.empty else repr(one.default)
            for one in own
            if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
        },
    }


def python_name(value):
    if not inspect.isclass(value):
        return signature(value)
    if issubclass(value, Exception):
        return {"bases": {base.__name__: True for base in value.__mro__}}
    if dataclasses.is_dataclass(value):
        return {**signature(value), "frozen": value.__dataclass_params__.frozen}
    members = "relation explain conflicts to_records to_networkx __len__ __iter__ __getitem__"
    return {
        name: signature(member) if callable(member := getattr(value, name)) else "property"
        for name in [*members.split(), "_repr_html_"]
        if hasattr(value, name)
    }


def command(found):
    arguments = {}
    for one in found.params:
        is_flag = one.param_type_name == "option"
        for name in [*one.opts, *one.secondary_opts] if is_flag else [one.name]:
            arguments[name] = REQUIRED if one.required else str(one.default)
    positional = [one.name for one in found.params if one.param_type_name == "argument"]
    return {"positional": positional, "arguments": arguments}


def factory(nlp, name):
    meta, component = nlp.get_factory_meta(name), nlp.create_pipe(name)
    found = {
        # Weights bring their own architecture, so a default `model` may move on to a newer one.
        "config": {key: key == "model" or value for key, value in meta.default_config.items()},
        "assigns": dict.fromkeys(meta.assigns, True),
        "scores": dict.fromkeys(meta.default_score_weights, True),
    }
    if hasattr(component, "initialize"):
        found["initialize"] = signature(component.initialize)
    return found


def results(nlp):
    """Give the columns and keys of what a small annotated Doc hands out."""
    doc = nlp.make_doc("It fell in 1990 and rose.")
    fell, rose = doc[1:2], doc[5:6]
    doc.spans["events"], doc.spans["timexes"] = [fell, rose], [doc[3:4]]
    doc[3:4]._.timex = spacy_tempord.Timex("DATE", "1990")
    doc._.temporal_links = [(fell, rose, "BEFORE"), (fell, rose, "AFTER")]
    timeline = doc._.timeline
    exports = {name: spacy_tempord.export_doc(doc, name) for name in FORMATS}
    line = json.loads(exports["jsonl"])
    return {
        "formats": dict.fromkeys(exports, True),
        "csv": exports["csv"].lstrip("\ufeff").splitlines()[0].split(","),
        "records": list(timeline.to_records()[0]),
        "evidence": [one.name for one in dataclasses.fields(timeline.explain(fell, rose)[0])],
        "conflict": [one.name for one in dataclasses.fields(timeline.conflicts[0])],
        "jsonl": dict.fromkeys(line, True)
        | {key: dict.fromkeys(line[key][0], True) for key in ("events", "links", "timexes")},
    }


def surface():
    nlp = spacy.blank("en")
    points = distribution("spacy-tempord").entry_points
    registries = {point.group for point in points} - {"console_scripts", "spacy_factories"}
    return {
        "python": {x: python_name(getattr(spacy_tempord, x)) for x in spacy_tempord.__all__},
        "scripts": dict.fromkeys(points.select(group="console_scripts").names, True),
        "factories": {x: factory(nlp, x) for x in points.select(group="spacy_factories").names},
        "registered": {
            f"{point.group} {point.name}": signature(point.load())
            for point in points
            if point.group in registries
        },
        "extensions": {
            f"{owner.__name__}._.{name}": {"setter": bool(setter)} if setter else {}
            for owner in (Doc, Span)
            for name, (_, _, getter, setter) in getattr(
                spacy.tokens.underscore.Underscore, f"{owner.__name__.lower()}_extensions"
            ).items()
            if getattr(getter, "__module__", "").startswith("spacy_tempord")
        },
        "commands": {x: command(one) for x, one in typer.main.get_command(app).commands.items()},
        "results": results(nlp),
    }


def breaks(old, new, path=""):
    """Yield what `new` has removed or changed. A dict may gain keys, and a list may grow."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}/{key} is gone"
            elif value != REQUIRED:
                yield from breaks(value, new[key], f"{path}/{key}")
        for key in new.keys() - old.keys():
            if new[key] == REQUIRED:
                yield f"{path}/{key} is new and required"
    elif old != (new[: len(old)] if isinstance(old, list) else new):
        yield f"{path} was {old!r} and is {new!r}"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_nothing_released_is_removed_or_changed(release):
    assert list(breaks(json.loads((release / "surface.json").read_text()), surface())) == []


@pytest.mark.parametrize(
    ("new", "is_break"),
    [
        ({"order": ["a", "b", "c"], "arguments": {"a": "0", "b": "1", "c": "2"}, "x": {}}, False),
        ({"order": ["b", "a"], "arguments": {"a": REQUIRED, "b": "1"}}, True),
        ({"order": ["a", "b"], "arguments": {"a": REQUIRED, "b": "2"}}, True),
        ({"order": ["a", "b"], "arguments": {"b": "1"}}, True),
        ({"order": ["a", "b"], "arguments": {"a": REQUIRED, "b": "1", "c": REQUIRED}}, True),
    ],
)
def test_only_additions_pass(new, is_break):
    old = {"order": ["a", "b"], "arguments": {"a": REQUIRED, "b": "1"}}
    assert bool(list(breaks(old, new))) == is_break


@pytest.mark.parametrize(
    "path", [path for one in RELEASES for path in one.glob("*.cfg")], ids=lambda path: path.name
)
def test_a_released_training_config_resolves(path):
    paths = spacy.util.load_config(path).get("paths", {})
    overrides = {f"paths.{key}": "unread" for key in ("train", "dev") if key in paths}
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(path, overrides), auto_fill=True)
    config = nlp.config.interpolate()
    readers = spacy.util.resolve_dot_names(config, ["corpora.train", "corpora.dev"])
    training = spacy.registry.resolve(config["training"])
    assert all(map(callable, readers))
    assert training["optimizer"] is not None
    for name, settings in config["initialize"]["components"].items():
        assert settings.keys() <= inspect.signature(nlp.get_pipe(name).initialize).parameters.keys()


if __name__ == "__main__":
    print(json.dumps(surface(), indent=1, sort_keys=True))
