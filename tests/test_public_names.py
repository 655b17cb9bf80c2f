"""Every public name has true types, a docstring and a source that `??` can show."""

import importlib.metadata
import inspect
import subprocess
import sys

import pytest
from helpers import ROOT, run
from released import MODULES

PUBLIC = {
    f"{module.__name__}.{name}": value
    for module in (importlib.import_module(f"dicechess{each}") for each in MODULES)
    for name in module.__all__
    if inspect.isfunction(value := getattr(module, name))
    or (inspect.isclass(value) and name != "Ray")
}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_shows_its_source_and_its_docstring(name):
    value = inspect.unwrap(PUBLIC[name])
    source = inspect.getsource(value)
    assert f"def {value.__name__}(" in source or f"class {value.__name__}" in source
    assert value.__doc__.split()[0] in source.partition('"""')[2]


@pytest.mark.long
def test_mypy_takes_text_for_a_value_and_refuses_a_wrong_call_of_any_function(tmp_path):
    functions = [name for name, value in PUBLIC.items() if inspect.isfunction(value)]
    imports = [f"import dicechess{each}" for each in MODULES]
    calls = [f"{name}(object())  # type: ignore" for name in functions]
    (tmp_path / "calls.py").write_text("\n".join([*imports, *calls]))
    files = [ROOT / "tests" / "typed" / "program.py", tmp_path / "calls.py"]
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path, *files]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_version():
    assert run("--version").stdout == f"dicechess {importlib.metadata.version('dicechess')}\n"
