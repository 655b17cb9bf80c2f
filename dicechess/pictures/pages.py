"""HTML for a notebook. One that is not trusted drops scripts and inline SVG, but keeps an image."""

import base64
from collections.abc import Iterable, Sequence

from dicechess.pictures.drawing import WIDTH
from dicechess.plumbing.tidy import escape

# It runs once, when the image has loaded. It finds its own parts, so several can share a page.
CONTROLS = f"""
this.onload = null;
const image = this, caption = image.nextElementSibling, bar = document.createElement('div');
const packed = new Blob([Uint8Array.from(atob(image.dataset.frames), c => c.charCodeAt(0))]);
new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).json().then(frames => {{
  bar.style = 'display:flex;gap:6px;max-width:{WIDTH}px';
  bar.innerHTML = '<button aria-label=back>&lt;</button><input type=range aria-label=turn ' +
    'data-lm-suppress-shortcuts=true style=flex:1><button aria-label=forward>&gt;</button>';
  const [back, slider, on] = bar.children;
  slider.max = frames.length - 1;
  slider.value = slider.max;
  slider.oninput = () => {{
    const [words, picture] = frames[slider.value];
    caption.textContent = image.alt = words;
    image.src = 'data:image/svg+xml,' + encodeURIComponent(picture);
  }};
  back.onclick = () => {{ slider.stepDown(); slider.oninput(); slider.focus(); }};
  on.onclick = () => {{ slider.stepUp(); slider.oninput(); slider.focus(); }};
  bar.onkeydown = bar.onmousedown = event => event.stopPropagation();
  caption.after(bar);
}});
"""


def image(picture: str, words: str, more: str = "") -> str:
    source = base64.b64encode(picture.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(words)}"{more}>'


def text_block(lines: Iterable[str]) -> str:
    text = "\n".join(map(escape, lines))
    return f'<pre style="white-space:pre-wrap;word-break:normal">{text}</pre>'


def viewer(frames: Sequence[tuple[str, str]], summary: str, lines: Iterable[str]) -> str:
    """The last of some captioned pictures, and where scripts may run, a slider for the others."""
    import gzip  # these two are slow to import
    import json

    packed = base64.b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode()
    script = escape(" ".join(CONTROLS.split()))
    words, picture = frames[-1]
    shown = image(picture, words, f' data-frames="{packed}" onload="{script}"')
    details = f"<details><summary>{escape(summary)}</summary>{text_block(lines)}</details>"
    return f"<div>{shown}<div>{escape(words)}</div>{details}</div>"
