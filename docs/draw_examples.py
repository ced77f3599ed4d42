"""Redraw the pictures of own-data.md by running its examples: python docs/draw_examples.py"""

import re
from contextlib import chdir
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent
page = (DOCS / "own-data.md").read_text(encoding="utf-8")

with chdir(DOCS / "images"):
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    for name in re.findall(r'savefig\("(.+?)"\)', page):
        # A palette makes the file several times smaller.
        Image.open(name).convert("RGB").quantize(256).save(name, optimize=True)
