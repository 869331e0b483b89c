// An exhibit at its own resolution, with zoom, and one colour shown alone so that a faint fill stands out.
(() => {
  const root = document.querySelector(".exhibit");
  if (!root) return;
  const [canvas, isolate, colour, tolerance, shownScale] = ["canvas", "[data-isolate]", "[data-colour]", "[data-tolerance]", "[data-scale]"].map((selector) => root.querySelector(selector));
  const pen = canvas.getContext("2d");
  const image = new Image();
  let original, scale = 1;

  function zoom(factor) {
    scale = Math.min(16, Math.max(1 / 16, scale * factor));
    canvas.style.width = `${canvas.width * scale}px`;
    canvas.classList.toggle("enlarged", scale > 1);
    shownScale.value = `${Math.round(scale * 100)}%`;
  }

  function draw() {
    if (!original) return;
    const shown = new ImageData(original.data.slice(), original.width);
    const wanted = [1, 3, 5].map((at) => parseInt(colour.value.slice(at, at + 2), 16));
    const nearness = Number(tolerance.value);
    for (let at = 0, pixels = shown.data; isolate.checked && at < pixels.length; at += 4) {
      const distance = Math.hypot(pixels[at] - wanted[0], pixels[at + 1] - wanted[1], pixels[at + 2] - wanted[2]);
      pixels.fill(distance <= nearness ? 0 : 255, at, at + 3);
    }
    pen.putImageData(shown, 0, 0);
  }

  image.addEventListener("load", () => {
    [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0);
    original = pen.getImageData(0, 0, canvas.width, canvas.height);
    zoom(Math.min(1, 2 ** Math.floor(Math.log2(root.clientWidth / canvas.width))));
    canvas.dataset.ready = "";
  });
  image.src = canvas.dataset.src;

  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const at = 4 * (Math.floor(offsetY / scale) * canvas.width + Math.floor(offsetX / scale));
    colour.value = `#${[...original.data.slice(at, at + 3)].map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    isolate.checked = true;
    draw();
  });
  root.addEventListener("input", draw);
  root.addEventListener("click", ({ target }) => target.dataset.zoom && zoom(Number(target.dataset.zoom)));
})();
