"""Every step of the experiments, with its settings. These were chosen on dev data."""

from collections.abc import Callable
from typing import Any, NamedTuple

from . import data, orderers, silver, timexes
from .orderers import model_config
from .work import Result, Work

WORDS = ("static", "contextual")
TABLE_2 = {
    "cheng-miyao": {"lower": False, "timexes": "none"},
    "without": {"timexes": "none"},
    "with": {"timexes": "vectors"},
}
TABLE_3 = {"without": "none", "masked": "masked", "with": "vectors"}
NING: dict[str, dict[str, Any]] = {
    "indicators": {"pairs": "indicators", "lower": False},
    "concat": {"pairs": "concat"},
    "concat-cse": {"pairs": "concat", "verb_counts": "silver"},
}
#: Epochs and learning rate.
_MATRES = {"static": (8, 0.002), "contextual": (5, 0.001)}
_DISTANT = {"static": (6, 0.002), "contextual": (5, 0.002)}
_TIMEX = {"linear": (8, 0.01), "bilstm": (8, 0.003), "characters": (12, 0.006)}


class Task(NamedTuple):
    """A call of `function(work, **settings)`. Its result counts while the settings are the same."""

    name: str
    function: Callable[..., Result]
    settings: dict[str, Any]

    def result(self, work: Work) -> Result | None:
        saved = work.read(f"results/{self.name}")
        return saved if saved is not None and saved["settings"] == self.settings else None


#: The tasks of a stage can run side by side, once the stages before it are done.
Stage = list[Task]


def seeds(work: Work) -> list[int]:
    return [0, 1] if work.tiny else [0, 1, 2]


def sizes(work: Work) -> list[int]:
    return [4000] if work.tiny else [2000, 3000, 4000]


def _shards(work: Work, name: str, function: Callable, count: int, **settings: Any) -> Stage:
    count = 1 if work.tiny else count
    return [
        Task(f"{name}-{shard}", function, {**settings, "shard": shard, "shards": count})
        for shard in range(count)
    ]


def _parse(*names: str) -> Stage:
    return [Task(f"parse-{name}", data.prepare_set, {"name": name}) for name in names]


def _encode(work: Work, name: str, sets: list[str], timex_mode: str = "none") -> Stage:
    model = model_config(work, words="contextual", timexes=timex_mode)
    return _shards(work, f"encode-{name}", orderers.encode_sentences, 2, model=model, sets=sets)


def _orderer(work: Work, name: str, model: dict[str, Any], corpus: str, **settings: Any) -> Task:
    epochs, learn_rate = (_MATRES if corpus == "matres" else _DISTANT)[model["words"]]
    usual = {
        "model": model_config(work, **model),
        "corpus": corpus,
        "tests": [f"{corpus}-test"],
        "seed": 0,
        "epochs": 1 if work.tiny else epochs,
        "learn_rate": learn_rate,
        "batch_words": 800,
    }
    return Task(name, orderers.train_orderer, usual | settings)


def _matres(work: Work) -> list[Stage]:
    sets = ["matres-train", "matres-dev", "matres-test"]
    return [_parse(*sets), _encode(work, "matres", sets)]


def _label(work: Work) -> Stage:
    return _shards(work, "label", silver.label_texts, 12)


def _table_2(work: Work) -> list[Stage]:
    runs = [
        _orderer(
            work, f"table2-{row}-{words}-{seed}", {**model, "words": words}, "matres", seed=seed
        )
        for seed in seeds(work)
        for words in WORDS
        for row, model in TABLE_2.items()
    ]
    return [*_matres(work), [*runs, Task("rules", orderers.order_by_rules, {})]]


def _ning(work: Work) -> list[Stage]:
    tcr = ["tcr"] if work.tcr.is_dir() else []
    runs = [
        _orderer(
            work,
            f"ning-{row}-{words}",
            {**model, "timexes": "none", "words": words},
            "matres",
            tests=["matres-test", *tcr],
        )
        for row, model in NING.items()
        for words in WORDS
    ]
    counts = Task("counts", silver.merge_counts, {"shards": len(_label(work))})
    encode = _encode(work, "tcr", tcr) if tcr else []
    return [*_matres(work), _label(work) + _parse(*tcr), [counts, *encode], runs]


def _table_3(work: Work) -> list[Stage]:
    if not work.distant_test.exists():
        return []
    sets = ["distant-train", "distant-dev", "distant-test"]
    runs = [
        _orderer(
            work,
            f"table3-{row}-{words}-{size}",
            {"timexes": mode, "words": words},
            "distant",
            size=size,
        )
        for size in reversed(sizes(work))
        for words in WORDS
        for row, mode in TABLE_3.items()
    ]
    return [
        _label(work),
        [Task("mine", silver.mine, {"shards": len(_label(work))}), *_parse("distant-test")],
        _encode(work, "distant", sets) + _encode(work, "masked", sets, "masked"),
        runs,
    ]


def _table_1(work: Work) -> list[Stage]:
    pairs = [200, 20, 40] if work.tiny else [50_000, 1000, 5000]
    frozen = [work.transformer, work.layer, work.precision]
    cells = [("characters", ""), *((kind, w) for kind in ("bilstm", "linear") for w in WORDS)]
    runs = [
        Task(
            f"table1-{encoder}-{words}".rstrip("-"),
            timexes.train_cell,
            {
                "encoder": encoder,
                "frozen": frozen if words == "contextual" else None,
                "pairs": pairs,
                "epochs": 1 if work.tiny else _TIMEX[encoder][0],
                "learn_rate": _TIMEX[encoder][1],
            },
        )
        for encoder, words in cells
    ]
    return [
        _shards(work, "encode-timexes", timexes.encode_expressions, 2, frozen=frozen, pairs=pairs),
        [*runs, Task("table1-embedder", timexes.score_embedder, {"pairs": pairs})],
    ]


PARTS = {"table2": _table_2, "ning": _ning, "table3": _table_3, "table1": _table_1}


def all_tasks(work: Work) -> dict[str, Task]:
    return {task.name: task for part in PARTS.values() for stage in part(work) for task in stage}
