"""Every step of the experiments, with its settings. These were chosen on dev data."""

from collections.abc import Callable
from typing import Any, NamedTuple

from . import data, distant, orderers, rules, timexes, verb_counts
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
_MATRES_BATCHES = {"run_length": 32, "runs_a_batch": 3}
_DISTANT_BATCHES = {"run_length": 20, "runs_a_batch": 4, "word_dropout": 0.95}
TRAINING: dict[tuple[str, str], dict[str, Any]] = {
    ("matres", "static"): {"epochs": 8, "learn_rate": 0.002, **_MATRES_BATCHES},
    ("matres", "contextual"): {"epochs": 5, "learn_rate": 0.001, **_MATRES_BATCHES},
    ("distant", "static"): {"epochs": 16, "learn_rate": 0.005, **_DISTANT_BATCHES},
    ("distant", "contextual"): {"epochs": 16, "learn_rate": 0.005, **_DISTANT_BATCHES},
}
#: Where the models of the distant data differ from configs/lstm.cfg.
DISTANT_MODEL = {"word_width": 32, "tag_width": 16, "timex_width": 64, "width": 32, "dropout": 0.0}
_DATE_EMBEDDER = {"noise": 0.5, "epochs": 1, "learn_rate": 0.01, "batch_size": 4}
#: Epochs and learning rate.
_TIMEX = {"linear": (4, 0.01), "bilstm": (4, 0.004), "characters": (4, 0.01)}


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


def _parse(*names: str) -> Stage:
    return [Task(f"parse-{name}", data.prepare_set, {"name": name}) for name in names]


def _encode(work: Work, name: str, sets: list[str], timex_mode: str = "none") -> Task:
    model = model_config(work, words="contextual", timexes=timex_mode)
    return Task(f"encode-{name}", orderers.encode_sentences, {"model": model, "sets": sets})


def _orderer(work: Work, name: str, model: dict[str, Any], corpus: str, **settings: Any) -> Task:
    usual = {
        "model": model_config(work, **model),
        "corpus": corpus,
        "tests": [f"{corpus}-test"],
        "seed": 0,
        **TRAINING[corpus, model["words"]],
        **({"epochs": 1} if work.tiny else {}),
    }
    return Task(name, orderers.train_orderer, usual | settings)


def _matres(work: Work) -> list[Stage]:
    sets = ["matres-train", "matres-dev", "matres-test"]
    return [_parse(*sets), [_encode(work, "matres", sets)]]


def _table_2(work: Work) -> list[Stage]:
    runs = [
        _orderer(
            work, f"table2-{row}-{words}-{seed}", {**model, "words": words}, "matres", seed=seed
        )
        for words in WORDS
        for row, model in TABLE_2.items()
        for seed in seeds(work)
    ]
    rule = Task("rules", rules.order_by_rule, {"rule": "parse", "sets": ["matres-dev"]})
    return [*_matres(work), [*runs, rule]]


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
    counts = Task("counts", verb_counts.count_verbs, {})
    return [*_matres(work), [counts, *_parse(*tcr)], [_encode(work, "tcr", tcr)], runs]


def _table_3(work: Work) -> list[Stage]:
    if not work.distant_test.exists():
        return []
    sets = ["distant-train", "distant-dev", "distant-test"]
    runs = [
        _orderer(
            work,
            f"table3-{row}-{words}-{size}-{seed}",
            {**DISTANT_MODEL, "timexes": mode, "words": words},
            "distant",
            seed=seed,
            share=size / distant.SIZES["train"],
        )
        for words in WORDS
        for row, mode in TABLE_3.items()
        for size in sizes(work)
        for seed in seeds(work)
    ]
    dates = {"groups": 8 if work.tiny else 1500, **_DATE_EMBEDDER}
    return [
        [Task("mine", distant.mine, {}), *_parse("distant-test")],
        [
            Task("date-embedder", timexes.train_date_embedder, dates),
            Task("nearest-year", rules.order_by_rule, {"rule": "nearest year", "sets": sets[1:]}),
            _encode(work, "distant", sets),
        ],
        [_encode(work, "masked", sets, "masked")],
        runs,
    ]


def _table_1(work: Work) -> list[Stage]:
    pairs = [200, 20, 40] if work.tiny else [50_000, 1000, 5000]
    frozen = [work.transformer, work.layer, work.precision]
    runs = [
        Task(
            f"table1-{name}-{seed}",
            timexes.train_cell,
            {
                "encoder": encoder,
                "frozen": frozen if name.endswith("contextual") else None,
                "pairs": pairs,
                "seed": seed,
                "epochs": 1 if work.tiny else epochs,
                "learn_rate": learn_rate,
                "batch_size": 16,
            },
        )
        for encoder, (epochs, learn_rate) in _TIMEX.items()
        for name in ([encoder] if encoder == "characters" else [f"{encoder}-{w}" for w in WORDS])
        for seed in seeds(work)
    ]
    return [
        [
            Task("encode-timexes", timexes.encode_expressions, {"frozen": frozen, "pairs": pairs}),
            Task("unknown-words", timexes.find_unknown_words, {"pairs": pairs}),
        ],
        runs,
    ]


PARTS = {"table2": _table_2, "ning": _ning, "table3": _table_3, "table1": _table_1}


def all_tasks(work: Work) -> dict[str, Task]:
    return {task.name: task for part in PARTS.values() for stage in part(work) for task in stage}
