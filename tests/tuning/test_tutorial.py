import re
from pathlib import Path


def test_the_tutorial_runs():
    page = (Path(__file__).parents[2] / "docs" / "own-data.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert (names["grey"].shape, names["colour"].shape) == ((32, 48), (32, 48, 3))
