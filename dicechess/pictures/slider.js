/* It runs once, when a game's image has loaded. It finds its own parts, so several can share a page. */
this.onload = null;
const image = this, caption = image.nextElementSibling, bar = document.createElement('div');
const packed = new Blob([Uint8Array.from(atob(image.dataset.frames), c => c.charCodeAt(0))]);
new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).json().then(frames => {
  bar.style = 'display:flex;gap:6px;max-width:' + image.naturalWidth + 'px';
  bar.innerHTML = '<button aria-label=back>&lt;</button><input type=range aria-label=turn ' +
    'data-lm-suppress-shortcuts=true style=flex:1><button aria-label=forward>&gt;</button>';
  const [back, slider, on] = bar.children;
  slider.max = frames.length - 1;
  slider.value = slider.max;
  slider.oninput = () => {
    const [words, picture] = frames[slider.value];
    caption.textContent = image.alt = words;
    image.src = 'data:image/svg+xml,' + encodeURIComponent(picture);
  };
  back.onclick = () => { slider.stepDown(); slider.oninput(); slider.focus(); };
  on.onclick = () => { slider.stepUp(); slider.oninput(); slider.focus(); };
  bar.onkeydown = bar.onmousedown = event => event.stopPropagation();
  caption.after(bar);
});
