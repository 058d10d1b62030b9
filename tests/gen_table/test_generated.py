import pytest

from gen_table.files import generated_files
from harness.project import ROOT

FILES = {str(path.relative_to(ROOT)): render for path, render in generated_files().items()}


@pytest.mark.parametrize("name", FILES)
def test_generated_file_is_current(name):
    assert (ROOT / name).read_text() == FILES[name](), "run `python -m gen_table write`"
