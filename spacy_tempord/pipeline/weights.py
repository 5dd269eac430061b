"""The saved form of a trainable component, which is also the form of the bundled weights.

A folder holds `model`, the bytes of the Thinc model, and `tempord.json`, which gives the format
version, the component, the architecture, any calibration and the SHA-256 of `model`.
"""

import hashlib
from pathlib import Path
from typing import Any

import srsly

from ..errors import TempordError, WeightsError
from ..versions import VERSIONS, upgrade

BUNDLED = Path(__file__).parent.parent / "weights"
_HEADER = "tempord.json"
_MODEL = "model"
_REMEDY = "Save or copy the pipeline again; for the bundled weights, reinstall spacy-tempord."

Header = dict[str, Any]


def make_header(component: str, architecture: dict[str, Any] | None, model: bytes) -> Header:
    return {
        "format": VERSIONS["component"],
        "component": component,
        "architecture": architecture,
        "sha256": hashlib.sha256(model).hexdigest(),
    }


def check(header: Any, model: bytes, component: str, source: str) -> Header:
    """Return the header in its present form, if it describes these bytes and this component."""
    if not isinstance(header, dict) or not isinstance(header.get("format"), int):
        raise WeightsError(f"The description of the weights in {source} is damaged. {_REMEDY}")
    try:
        header = upgrade("component", header["format"], header)
    except TempordError as error:
        raise WeightsError(f"The weights in {source}: {error}") from None
    if header.get("component") != component:
        raise WeightsError(
            f"The weights in {source} are for {header.get('component')}. "
            f"Give a folder that {component} was saved to."
        )
    if header.get("sha256") != hashlib.sha256(model).hexdigest():
        raise WeightsError(f"The weights in {source} are damaged: wrong checksum. {_REMEDY}")
    return header


def write_folder(folder: Path, header: Header, model: bytes) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MODEL).write_bytes(model)
    srsly.write_json(folder / _HEADER, header)


def read_folder(folder: Path) -> tuple[Any, bytes]:
    try:
        return srsly.read_json(folder / _HEADER), (folder / _MODEL).read_bytes()
    except (OSError, ValueError) as error:
        raise WeightsError(
            f"The weights in {folder} are missing or damaged ({error}). {_REMEDY}"
        ) from None


def bundled_names(component: str) -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{component}"))


def locate(pretrained: str, component: str) -> Path:
    """Return the folder that a bundled name, a component's folder or a pipeline's stands for."""
    names = bundled_names(component)
    folder = BUNDLED / pretrained if pretrained in names else Path(pretrained).expanduser()
    if not folder.is_dir():
        raise WeightsError(
            f"There are no weights at {pretrained!r}: it is not a folder. Set `pretrained` to "
            f"{' or '.join(map(repr, names))}, or to the folder of a saved pipeline."
        )
    if (folder / _HEADER).exists() or (folder / _MODEL).exists():
        return folder
    if (folder / component).is_dir():
        return folder / component
    renamed = [
        path.parent
        for path in sorted(folder.glob(f"*/{_HEADER}"))
        if f'"{component}"' in path.read_text(encoding="utf8", errors="replace")
    ]
    if len(renamed) != 1:
        raise WeightsError(
            f"{folder} holds {len(renamed)} sets of {component} weights. "
            "Set `pretrained` to the folder that one such component was saved to."
        )
    return renamed[0]
