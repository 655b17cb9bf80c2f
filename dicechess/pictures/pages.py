"""HTML for a notebook. One that is not trusted drops scripts and inline SVG, but keeps an image."""

import base64
from collections.abc import Iterable, Sequence

from dicechess.support.text import escape


def image(picture: str, words: str, more: str = "") -> str:
    source = base64.b64encode(picture.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(words)}"{more}>'


def text_block(lines: Iterable[str]) -> str:
    text = "\n".join(map(escape, lines))
    return f'<pre style="white-space:pre-wrap;word-break:normal">{text}</pre>'


def viewer(frames: Sequence[tuple[str, str]], summary: str, lines: Iterable[str]) -> str:
    """The last of some captioned pictures, and where scripts may run, a slider for the others."""
    import gzip  # these are slow to import
    import json
    from importlib.resources import files

    packed = base64.b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode()
    script = escape(" ".join(files(__package__).joinpath("slider.js").read_text("utf-8").split()))
    words, picture = frames[-1]
    shown = image(picture, words, f' data-frames="{packed}" onload="{script}"')
    details = f"<details><summary>{escape(summary)}</summary>{text_block(lines)}</details>"
    return f"<div>{shown}<div>{escape(words)}</div>{details}</div>"
