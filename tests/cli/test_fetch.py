import shlex
import shutil

import pytest
from weasel.util import load_project_config


@pytest.mark.parametrize("posix", [True, False], ids=["POSIX", "Windows"])
def test_the_workflow_fetches_from_a_folder_of_any_name(run, root, tmp_path, posix):
    source = shutil.copytree(root / "assets/tiny", tmp_path / "O'Brien's corpora")
    project = load_project_config(root, overrides={"vars.corpora": str(source)})
    (line,) = next(one["script"] for one in project["commands"] if one["name"] == "fetch")
    options = shlex.split(line, posix=posix)[6:]
    assert run("fetch", root / "assets/tiny.json", tmp_path / "out", *options)[0] == 0
    assert (tmp_path / "out/MATRES/platinum.txt").exists()
