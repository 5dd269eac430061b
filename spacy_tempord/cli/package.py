"""`spacy-tempord package`."""

import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempordError


def package(
    model: Annotated[str, typer.Argument(help='"sm", "trf", or the folder of a saved pipeline.')],
    output: Annotated[Path, typer.Argument(help="The folder for the wheel.")],
    name: Annotated[str, typer.Option(help="The package is called en_NAME.")] = "tempord_sm",
    include: Annotated[
        list[Path] | None, typer.Option(help="A licence or notice to put in the package.")
    ] = None,
) -> None:
    """Build an installable model."""
    import srsly
    from spacy.cli.package import package as build_package

    from ..pipeline.loading import ORDERER, load_pipeline
    from ..pipeline.weights import bundled_names

    bundled = model in bundled_names(ORDERER)
    if not bundled and not Path(model, "meta.json").exists():
        raise TempordError(f"{model} is not a saved pipeline. Give the folder that `train` wrote.")
    plugin = version("spacy-tempord")
    with tempfile.TemporaryDirectory() as folder:
        staged, built = Path(folder) / "model", Path(folder) / "built"
        if bundled:
            load_pipeline(model).to_disk(staged)
        else:
            shutil.copytree(model, staged)
        built.mkdir()
        for path in include or []:
            shutil.copy(path, staged)
        meta: dict = srsly.read_json(staged / "meta.json")  # type: ignore[assignment]
        meta["description"] = "Finds the events of English text and orders them in time."
        # No upper bound: every later release opens this one's saved pipelines.
        meta["requirements"] = [f"spacy-tempord>={plugin}"]
        srsly.write_json(staged / "meta.json", meta)
        build_package(
            staged, built, name=name, version=plugin, create_sdist=False, create_wheel=True
        )
        output.mkdir(parents=True, exist_ok=True)
        for wheel in built.glob("*/dist/*.whl"):
            typer.echo(f"Built {shutil.copy(wheel, output)}")
