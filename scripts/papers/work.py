"""The options of a run, and its folder, in which a file is either whole or absent."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_tempord.errors import TempordError
from spacy_tempord.files import replacing

CONFIGS = Path(__file__).parent.parent.parent / "configs"
Result = dict[str, Any]


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(data)


@dataclass(frozen=True)
class Work:
    corpora: Path
    folder: Path
    timex: str = "sm"
    base: str = "en_core_web_lg"
    transformer: str = "FacebookAI/roberta-base"
    layer: int = 8
    precision: str = "float32"
    tiny: bool = False

    @property
    def distant_test(self) -> Path:
        return self.corpora / "distant" / "test.jsonl"

    @property
    def tcr(self) -> Path:
        return self.corpora / "TCR" / "TemporalPart"

    @property
    def verb_counts(self) -> Path:
        return self.folder / "verb_counts.tsv"

    @property
    def date_embedder(self) -> Path:
        return self.folder / "date_embedder.bin"

    @property
    def states(self) -> Path:
        return self.folder / "states.sqlite"

    def read(self, name: str) -> Result | None:
        path = self.folder / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def write(self, name: str, result: Result) -> None:
        write_whole(self.folder / f"{name}.json", json.dumps(result).encode())

    def claim(self) -> None:
        """Refuse a folder whose results came from other inputs, rather than mix the two."""
        inputs = {
            "corpora": str(self.corpora.resolve()),
            **{key: getattr(self, key) for key in ("timex", "base", "tiny")},
        }
        earlier = self.read("inputs") or inputs
        for key, value in inputs.items():
            if (was := earlier.get(key)) != value and (self.folder / "results").exists():
                raise TempordError(
                    f"The results in {self.folder} were made with --{key} {was}, and now "
                    f"it is {value}. Use the same value, or another --work folder."
                )
        self.write("inputs", inputs)
