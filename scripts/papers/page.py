"""Write the page of results. Only the published figures are constants."""

from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from . import findings, plan
from .cells import BESIDE, accuracy, always_before, beside, table, verdicts
from .findings import FEW, LEVEL, NOT_RUN, Results, runs
from .grammar import YEARS
from .plan import WORDS
from .timexes import CHARACTER_WIDTH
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
    4000: {"without": (78.2, 84.3), "masked": (77.1, 80.7), "with": (83.1, 84.8)},
    3000: {"without": (76.8, 83.8), "masked": (75.5, 80.1), "with": (83.2, 84.5)},
    2000: {"without": (74.0, 80.1), "masked": (73.9, 79.8), "with": (81.6, 82.3)},
}


def _unknown_words(results: Results, seeds: list[int]) -> list[str]:
    names = runs("table1-bilstm-static", seeds)
    if not (results.has(names, "timex-test") and "unknown-words" in results.finished):
        return []
    unknown = results.finished["unknown-words"]["unknown"]
    on_the_rest = mean(
        float(gold == given)
        for name in names
        for gold, given, skip in zip(*results.labels(name, "timex-test"), unknown, strict=True)
        if not skip
    )
    return [
        'The authors\' generator writes half of its bare years like "1873s", and so does this one. '
        f"So {mean(unknown):.0%} of the test pairs have a word with no static vector. On the "
        f"others, the static BiLSTM scores {100 * on_the_rest:.1f}."
    ]


def _table_1(results: Results, seeds: list[int]) -> list[str]:
    def cell(name: str) -> str:
        return accuracy(results, runs(f"table1-{name}", seeds), "timex-test")

    labels = {"linear": "mean pool, subtract, linear", "bilstm": "BiLSTM"}
    rows = [
        beside(labels[kind], (cell(f"{kind}-{words}") for words in WORDS), published)
        for kind, published in _TABLE_1.items()
    ]
    blocks = [
        "## Table 1: ordering time expressions",
        "Test accuracy on a grammar like the authors': two labels, expressions drawn "
        f"independently, and years from {YEARS[0]} to {YEARS[-1]}. The bundled `timex_embedder` "
        "trains on a harder grammar, with simultaneous pairs and dates that differ in one field.",
        table(BESIDE, rows),
        table(["characters", "here", "published"], [["BiLSTM", cell("characters"), _CHARACTERS]]),
        *always_before(results, "timex-test"),
    ]
    if run := results.finished.get("table1-characters-0"):
        blocks[-1] += (
            f" Every model trains on the same {run['train_pairs']:,} pairs, drawn in groups from "
            f"{run['expressions']:,} different expressions."
        )
    claims = verdicts(results, findings.table_1_claims(seeds))
    return [*blocks, *_unknown_words(results, seeds), claims]


def _table_2(results: Results, seeds: list[int]) -> list[str]:
    def cell(row: str, words: str) -> str:
        return accuracy(results, runs(f"table2-{row}-{words}", seeds), "matres-test")

    rows = [
        beside(_ROWS[row], (cell(row, w) for w in WORDS), (f"{x:.2f}" for x in published))
        for row, published in _TABLE_2.items()
    ]
    return [
        "## Table 2: MATRES",
        "Test accuracy. The timexes are those marked in the corpus, and their vectors are "
        "`timex_embedder`'s.",
        table(BESIDE, rows),
        *always_before(results, "matres-test"),
        verdicts(results, findings.table_2_claims(seeds), t_test=True),
        "For timex vectors the paper reports p = 0.349 with GloVe and 0.267 with ELMo.",
    ]


def _rules(results: Results, seeds: list[int]) -> list[str]:
    blocks = ["## Rule post-processing"]
    models = {words: runs(f"table2-without-{words}", seeds) for words in WORDS}
    if not results.has(["rules", *models["static"], *models["contextual"]], "matres-dev"):
        return [*blocks, "Not run."]
    repairs = {words: [results.repairs(name) for name in names] for words, names in models.items()}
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
        f"The marked dates that the parse ties to both events order {covered} of the {pairs:,} "
        f"MATRES dev pairs ({covered / pairs:.1%}), {right} of them rightly. Put in place of the "
        "answers of the models without timex vectors, seed by seed:",
        table(["word vectors", "errors repaired", "right answers broken"], rows),
        table(
            ["published finding", "here"],
            [[text, "**holds**" if so else "**does not hold**"] for text, so in claims.items()],
        ),
    ]


def _shortfalls(results: Results, size: int, seeds: list[int]) -> list[str]:
    """Say how far the models are from the published ones, which a verdict on a gain does not."""
    gaps = {}
    for row in ("with", "without"):
        for words, published in zip(WORDS, _TABLE_3[size][row], strict=True):
            names = runs(f"table3-{row}-{words}-{size}", seeds)
            if not results.has(names, "distant-test"):
                return []
            ours = mean(results.accuracy(name, "distant-test") for name in names)
            gaps[row, words] = 100 * ours - published
    text = (
        "Against the published figures, the static and the contextual model stand at "
        f"{gaps['with', 'static']:+.1f} and {gaps['with', 'contextual']:+.1f} with timex vectors, "
        f"and at {gaps['without', 'static']:+.1f} and {gaps['without', 'contextual']:+.1f} without."
    )
    if all(gaps["without", words] < min(gaps["with", words], 0) for words in WORDS):
        text += (
            " So the gains here are larger than the paper's because the models without timex "
            "vectors are weaker: **their published level is not reproduced**. A likely cause is "
            "the training data, whose sentences mostly lie apart and so give few cues but dates."
        )
    return [text]


def _table_3(results: Results, work: Work) -> list[str]:
    blocks, seeds, sizes = ["## Table 3: distant data"], plan.seeds(work), plan.sizes(work)
    if not work.distant_test.exists():
        return [*blocks, "Not run: the corpora folder has no `distant/test.jsonl`."]

    def cell(row: str, words: str, size: int) -> str:
        return accuracy(results, runs(f"table3-{row}-{words}-{size}", seeds), "distant-test")

    rows = [
        [f"{size:,}", *beside(_ROWS[row], (cell(row, w, size) for w in WORDS), published)]
        for size in reversed(sizes)
        for row, published in _TABLE_3[size].items()
    ]
    blocks += [
        "Accuracy on the authors' test set, which their rules labelled, with its own timexes.",
        table(["training pairs", *BESIDE], rows),
        *always_before(results, "distant-test"),
    ]
    if results.has(["nearest-year"], "distant-test"):
        blocks[-1] += (
            " A rule with nothing to learn scores "
            f"**{accuracy(results, ['nearest-year'], 'distant-test')}**: take the year nearest to "
            "each event in its sentence, and answer BEFORE unless the first is later. So the table "
            "shows how well a network learns to compare dates, not that one is needed."
        )
    blocks += [
        f"At {sizes[-1]:,} pairs:",
        verdicts(results, findings.table_3_claims(sizes[-1], seeds), t_test=True),
        *_shortfalls(results, sizes[-1], seeds),
    ]
    if mined := results.finished.get("mine"):
        blocks.append(
            "The authors' training pairs are not used. Ours come from TempEval-3's training "
            "news, WikiWars, GUM and court opinions, less the stories of the test set. The parse "
            f"ties {mined['verbs']:,} verbs to a date with a written year, and the dates order "
            "the verbs of one text. The nearest pairs are taken first, but these texts are too few "
            f"to give enough: of {mined['train']:,} training pairs, {mined['train_near']:,} lie in "
            f"the same or adjacent sentences. Dev has {mined['dev']:,} pairs from other texts. All "
            "are put in lower case, like the test set."
        )
    return [
        *blocks,
        "As in the paper, the timex vectors here come from an embedder that trains on explicit "
        "dates alone. Its years are drawn from those of the training pairs, and it compares two "
        "dates by a linear score of each, after adding noise to their vectors.",
        "With so few verbs to train on, the models do better on dev when "
        "[nearly all words are hidden](#settings) in training. So the kind of word vector matters "
        "less than in the paper.",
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
        "The models train on MATRES alone, with one seed. Position indicators read a pair's "
        "sentences in one pass. Concat reads each sentence alone, so it never sees across a "
        "sentence boundary.",
        table(["model", "word vectors", *head], rows),
        "The last row's MATRES figures are those of the authors' published predictions, under "
        "[`compare`](comparing.md). Its TCR figure is their own, on a preprocessed copy with fewer "
        "pairs.",
    ]
    if counts := results.finished.get("counts"):
        blocks.append(
            "The authors' verb counts are not available. The common sense encoder (CSE) is fitted "
            f"to the {counts['links']:,} machine-made links between verbs that come with the "
            f"silver texts, over {counts['verb_pairs']:,} different pairs of verbs."
        )
    return [*blocks, verdicts(results, findings.ning_claims())]


def _schedules(tasks: Iterable[plan.Task]) -> str:
    rows = {}
    for settings in (task.settings for task in tasks if "seed" in task.settings):
        if "encoder" in settings:
            label = f"Table 1, {settings['encoder'].replace('bilstm', 'BiLSTM')}"
        else:
            corpus = "MATRES" if settings["corpus"] == "matres" else "distant data"
            label = f"{corpus}, {settings['model']['words']}"
        hidden = f"{settings['word_dropout']:.0%}" if "word_dropout" in settings else ""
        rows[label] = [label, settings["epochs"], settings["learn_rate"], hidden]
    return table(["models", "epochs", "learning rate", "words hidden in training"], rows.values())


def _settings(work: Work, tasks: Iterable[plan.Task]) -> list[str]:
    models = plan.model_config(work), plan.model_config(work, **plan.DISTANT_MODEL)
    sizes = {
        "width": "LSTM units a direction",
        "word_width": "word vectors projected to",
        "tag_width": "width of a tag's embedding",
        "timex_width": "timex vectors projected to",
        "dropout": "dropout",
    }
    return [
        "## Settings",
        f"`{work.base}` gives the tags, the parse, and the static vectors that stand in for GloVe. "
        f"Frozen `{Path(work.transformer).name}` after block {work.layer}, in {work.precision}, "
        "stands in for ELMo. The character encoders of Tables 1 and 3 have two layers of "
        f"{CHARACTER_WIDTH} units a direction, like the authors'.",
        "The orderers are [variants](lstm.md) of the model in `configs/lstm.cfg`. They are smaller "
        "than Goyal and Durrett's, whose LSTMs have 300 units with GloVe and 50 with ELMo, and "
        "train for less than their 30 epochs at 0.0001.",
        table(
            ["", "MATRES", "distant data"],
            [[label, *(model[key] for model in models)] for key, label in sizes.items()],
        ),
        "Each run trains by AdamW at a falling rate, and keeps its best epoch on dev. Settings "
        "were compared on dev alone.",
        _schedules(tasks),
    ]


def render(work: Work) -> str:
    tasks, seeds = plan.all_tasks(work), plan.seeds(work)
    results = Results({name: r for name, task in tasks.items() if (r := task.result(work))})
    blocks = [
        "# The papers' experiments",
        'This page reruns Goyal and Durrett (2019), "Embedding time expressions for deep temporal '
        'ordering models", and Ning, Subramanian and Roth (2019), "An Improved Neural Baseline for '
        'Temporal Relation Extraction". [`spacy project run papers`](lstm.md#rerun-the-papers'
        ") writes it. Other word vectors stand in for GloVe and ELMo, and the networks "
        "differ in size: see [the settings](#settings).",
        "Every figure scores a model's own best label on every gold pair, with no decoding and no "
        f"override by dates. A figure with ± is the mean and standard deviation of {len(seeds)} "
        "seeds. The bootstrap has one p-value for each seed, and the t-test is over the seeds.",
        "Differences are in points of accuracy. A gain **holds** when it is significant at "
        f"{LEVEL}, two-sided, in most of its runs, and **does not hold** when the mean difference "
        "is zero or negative. The p-values are not corrected for their number.",
    ]
    if work.tiny:
        blocks.append(
            "**This is a `--tiny` run, which checks the code. Its figures mean nothing.**"
        )
    if missing := len(tasks) - len(results.finished):
        blocks.append(f"**Unfinished: {missing} of {len(tasks)} steps have not been run.**")
    blocks += [
        *_table_1(results, seeds),
        *_table_2(results, seeds),
        *_rules(results, seeds),
        *_table_3(results, work),
        *_ning(results),
        *_settings(work, tasks.values()),
    ]
    return "\n\n".join(blocks) + "\n"
