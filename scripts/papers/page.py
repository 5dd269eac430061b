"""Write the page of results. Only the published figures are constants."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, stdev

from spacy_tempord.metrics.significance import paired_t_test
from spacy_tempord.relations import BEFORE

from . import findings, plan
from .findings import FEW, LEVEL, NOT_RUN, Claim, Results
from .plan import WORDS
from .work import Work

_ROWS = {
    "cheng-miyao": "Cheng and Miyao",
    "without": "without timex vectors",
    "masked": "masked timexes",
    "with": "with timex vectors",
    "indicators": "position indicators",
    "concat": "Concat",
    "concat-cse": "Concat + CSE",
}
#: The papers' figures, for GloVe and then for ELMo.
_TABLE_1 = {"linear": (81.3, 88.3), "bilstm": (88.7, 97.6)}
_CHARACTERS = 97.3
_TABLE_2 = {"cheng-miyao": (59.53, 65.50), "without": (62.83, 68.45), "with": (63.22, 68.61)}
_TABLE_3 = {
    "without": ("74.0 / 76.8 / 78.2", "80.1 / 83.8 / 84.3"),
    "masked": ("73.9 / 75.5 / 77.1", "79.8 / 80.1 / 80.7"),
    "with": ("81.6 / 83.2 / 83.1", "82.3 / 84.5 / 84.8"),
}
_BESIDE = ["", "static", "published, GloVe", "contextual", "published, ELMo"]


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def _beside(label: str, ours: Iterable[str], published: Iterable[object]) -> list[object]:
    return [label, *(cell for cells in zip(ours, published, strict=True) for cell in cells)]


def _accuracy(results: Results, name: str, test: str) -> str:
    return f"{100 * results.accuracy(name, test):.1f}" if results.has([name], test) else NOT_RUN


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def _claims(results: Results, claims: list[Claim], t_test: bool = False) -> str:
    rows = []
    for claim in claims:
        found = results.compare(claim.a, claim.b, claim.test, claim.method)
        cells = [""] * (2 + t_test)
        if found is not None:
            cells = [f"{100 * found.difference:+.1f}", ", ".join(map(_p, found.p_values))]
            if t_test:
                a, b = ([results.accuracy(run, claim.test) for run in x] for x in claim[1:3])
                cells.append(_p(paired_t_test(a, b).p_value))
        rows.append([claim.text, *cells, findings.verdict(found, claim.gain)])
    tests = [f"p, {claims[0].method}", *["p, paired t-test"] * t_test]
    return _table(["published finding", "difference", *tests, "here"], rows)


def _always_before(results: Results, test: str) -> list[str]:
    for name in results.finished:
        if results.has([name], test):
            gold = results.labels(name, test)[0]
            share = 100 * gold.count(BEFORE) / len(gold)
            return [
                f"The test has {len(gold):,} pairs. Always answering BEFORE scores {share:.1f}."
            ]
    return []


def _table_1(results: Results) -> list[str]:
    def cell(name: str) -> str:
        return _accuracy(results, f"table1-{name}", "timex-test")

    labels = {"linear": "mean pool, subtract, linear", "bilstm": "BiLSTM"}
    rows = [
        _beside(labels[kind], (cell(f"{kind}-{words}") for words in WORDS), published)
        for kind, published in _TABLE_1.items()
    ]
    characters = [
        ["BiLSTM", cell("characters"), _CHARACTERS],
        [
            "`timex_embedder`, which trains longer and on the dates' fields too",
            cell("embedder"),
            "",
        ],
    ]
    blocks = [
        "## Table 1: ordering time expressions",
        "Accuracy on pairs from this project's grammar, which are not the paper's pairs: they run "
        "from 1800 to 2100, and include simultaneous pairs and dates that differ in one field.",
        _table(_BESIDE, rows),
        _table(["characters", "here", "published"], characters),
        *_always_before(results, "timex-test"),
    ]
    if run := results.finished.get("table1-characters"):
        blocks[-1] += (
            f" The five cells train on the same {run['train_pairs']:,} pairs, drawn in groups from "
            f"{run['expressions']:,} different expressions."
        )
    return [*blocks, _claims(results, findings.table_1_claims())]


def _table_2(results: Results, seeds: list[int]) -> list[str]:
    def cell(row: str, words: str) -> str:
        names = [f"table2-{row}-{words}-{seed}" for seed in seeds]
        done = [name for name in names if results.has([name], "matres-test")]
        if done != names:
            return f"{len(done)} of {len(names)} runs finished" if done else NOT_RUN
        scores = [100 * results.accuracy(name, "matres-test") for name in names]
        return f"{mean(scores):.1f} ± {stdev(scores):.1f}"

    rows = [
        _beside(_ROWS[row], (cell(row, w) for w in WORDS), (f"{x:.2f}" for x in published))
        for row, published in _TABLE_2.items()
    ]
    return [
        "## Table 2: MATRES",
        f"Test accuracy: the mean and standard deviation of {len(seeds)} seeds.",
        _table(_BESIDE, rows),
        *_always_before(results, "matres-test"),
        _claims(results, findings.table_2_claims(seeds), t_test=True),
        "The bootstrap has one p-value for each seed, and the t-test is over the seeds. For timex "
        "vectors the paper reports p = 0.349 with GloVe and 0.267 with ELMo.",
    ]


def _rules(results: Results, seeds: list[int]) -> list[str]:
    blocks = ["## Rule post-processing"]
    runs = {words: [f"table2-without-{words}-{seed}" for seed in seeds] for words in WORDS}
    if not results.has(["rules", *runs["static"], *runs["contextual"]], "matres-dev"):
        return [*blocks, "Not run."]
    repairs = {words: [results.repairs(name) for name in names] for words, names in runs.items()}
    pairs, covered, right, *_ = repairs["static"][0]
    rows = [
        [
            words,
            *(", ".join(str(getattr(run, key)) for run in own) for key in ("repaired", "broken")),
        ]
        for words, own in repairs.items()
    ]
    none = not any(run.repaired for own in repairs.values() for run in own)
    claims = {f"It covers few pairs (under {FEW:.0%})": covered < FEW * pairs}
    claims["It repairs no dev error"] = none
    return [
        *blocks,
        f"The dates anchored to both events order {covered} of the {pairs:,} MATRES dev pairs "
        f"({covered / pairs:.1%}), {right} of them rightly. Put in place of the answers of the "
        "models without timex vectors, seed by seed:",
        _table(["word vectors", "errors repaired", "right answers broken"], rows),
        _table(
            ["published finding", "here"],
            [[text, "**holds**" if so else "**does not hold**"] for text, so in claims.items()],
        ),
    ]


def _table_3(results: Results, work: Work) -> list[str]:
    blocks, sizes = ["## Table 3: distant data"], plan.sizes(work)
    if not work.distant_test.exists():
        return [*blocks, "Not run: the corpora folder has no `distant/test.jsonl`."]
    if mined := results.finished.get("mine"):
        blocks.append(
            f"Mining {mined['texts']:,} silver and WikiWars texts gave {mined['near']:,} pairs in "
            f"the same or adjacent sentences, and {mined['far']:,} that join two sentences further "
            f"apart. Training has {mined['train']:,} pairs, {mined['train_near']:,} of the first "
            f"kind, and dev {mined['dev']:,} from other texts. They are put in lower case like the "
            "test set, which is the authors' own and was labelled by their rules."
        )
    counts = [results.finished.get(f"table3-with-static-{size}") for size in sizes]
    used = " / ".join(f"{run['train_pairs']:,}" if run else "?" for run in counts)

    def cell(row: str, words: str) -> str:
        names = (f"table3-{row}-{words}-{size}" for size in sizes)
        return " / ".join(_accuracy(results, name, "distant-test") for name in names)

    rows = [_beside(_ROWS[row], (cell(row, w) for w in WORDS), x) for row, x in _TABLE_3.items()]
    return [
        *blocks,
        f"Test accuracy at {used} training pairs; published at 2,000 / 3,000 / 4,000.",
        _table(_BESIDE, rows),
        *_always_before(results, "distant-test"),
        _claims(results, findings.table_3_claims(sizes)),
        "There is one p-value for each size, and the difference is the mean over the sizes.",
    ]


def _ning(results: Results) -> list[str]:
    metrics = {"matres-test": ("accuracy", "f1", "awareness", "average"), "tcr": ("accuracy", "f1")}
    rows = []
    for words in WORDS:
        for row in plan.NING:
            rows.append([_ROWS[row], words])
            for test, keys in metrics.items():
                name = f"ning-{row}-{words}"
                scores = results.scores(name, test) if results.has([name], test) else None
                rows[-1] += [f"{100 * scores[key]:.1f}" if scores else NOT_RUN for key in keys]
    rows.append(["Concat + CSE, the released model", "ELMo", "69.9", "74.9", "", "", "", "79.1"])
    head = ["MATRES accuracy", "F1", "awareness", "average", "TCR accuracy", "F1"]
    blocks = [
        "## Ning et al.: position indicators, Concat and common sense",
        "The models train on MATRES alone. Position indicators read a pair's sentences in one "
        "pass. Concat reads each sentence alone, so it never sees across a sentence boundary.",
        _table(["model", "word vectors", *head], rows),
        "The last row's MATRES figures are those of the authors' published predictions, under "
        "[`compare`](comparing.md). Its TCR figure is their own, on a preprocessed copy with fewer "
        "pairs.",
    ]
    if counts := results.finished.get("counts"):
        blocks.append(
            "The authors' verb counts are not available. The common sense encoder (CSE) is fitted "
            f"to {counts['links']:,} model-labelled links in the silver texts, between "
            f"{counts['verb_pairs']:,} different pairs of verbs. The model that labelled them was "
            "itself trained on MATRES."
        )
    return [*blocks, _claims(results, findings.ning_claims())]


def _schedules(tasks: Iterable[plan.Task]) -> str:
    rows = {}
    for settings in (task.settings for task in tasks if "epochs" in task.settings):
        if "encoder" in settings:
            label = f"Table 1, {settings['encoder'].replace('bilstm', 'BiLSTM')}"
        else:
            corpus = "MATRES" if settings["corpus"] == "matres" else "distant data"
            label = f"{corpus}, {settings['model']['words']}"
        rows[label] = [label, settings["epochs"], settings["learn_rate"]]
    return _table(["models", "epochs", "learning rate"], rows.values())


def _settings(results: Results, work: Work, tasks: dict[str, plan.Task]) -> list[str]:
    model = plan.model_config(work)
    transformer = Path(work.transformer).name
    differences = [
        ["static word vectors", "those of `en_core_web_md`, pruned to 20,000 rows", "GloVe"],
        [
            "contextual word vectors",
            f"frozen `{transformer}` after block {work.layer}, in {work.precision}",
            "ELMo",
        ],
        ["tags and parse", "`en_core_web_md`", ""],
        ["timexes", "found by `timex_finder`", ""],
        ["LSTM units a direction", model["width"], "300 with GloVe, 50 with ELMo"],
        ["word vectors projected to", model["word_width"], ""],
        ["dropout", model["dropout"], ""],
    ]
    blocks = [
        "## Settings and time",
        _table(["", "here", "Goyal and Durrett"], differences),
        "The orderers are [variants](lstm.md) of `configs/lstm.cfg`, which has the other settings. "
        "Each run keeps its best epoch on dev.",
        _schedules(tasks.values()),
    ]
    if clock := work.read("clock"):
        blocks.append(
            f"The {len(results.finished)} finished steps of {len(tasks)} took "
            f"{clock['seconds'] / 60:.0f} minutes on the CPU with `--jobs "
            f"{'` and `--jobs '.join(map(str, clock['jobs']))}`, with parsing, labelling, mining "
            "and the transformer's states."
        )
    return blocks


def render(work: Work) -> str:
    tasks = plan.all_tasks(work)
    results = Results({name: r for name, task in tasks.items() if (r := task.result(work))})
    blocks = [
        "# The papers' experiments",
        'This page reruns Goyal and Durrett (2019), "Embedding time expressions for deep temporal '
        'ordering models", and Ning, Subramanian and Roth (2019), "An Improved Neural Baseline for '
        'Temporal Relation Extraction". `spacy project run papers` writes it, and resumes after '
        "an interruption. Other word vectors stand in for GloVe and ELMo, and the networks differ "
        "in size: see [the settings](#settings-and-time).",
        "Every figure scores a model's own best label on every gold pair, with no decoding and no "
        "override by dates. Differences are in points of accuracy. A gain **holds** when it is "
        f"significant at {LEVEL}, two-sided, in most of its runs, and **does not hold** when the "
        "mean difference is zero or negative. The p-values are not corrected for their number.",
    ]
    if work.tiny:
        blocks.append(
            "**This is a `--tiny` run, which checks the code. Its figures mean nothing.**"
        )
    if missing := len(tasks) - len(results.finished):
        blocks.append(f"**Unfinished: {missing} of {len(tasks)} steps have not been run.**")
    blocks += [
        *_table_1(results),
        *_table_2(results, plan.seeds(work)),
        *_rules(results, plan.seeds(work)),
        *_table_3(results, work),
        *_ning(results),
        *_settings(results, work, tasks),
    ]
    return "\n\n".join(blocks) + "\n"
