// Shows the pages that a question came from, and lets a rectangle be marked on them. Positions are in PDF points.
(() => {
  const ZOOMS = [0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3.2];
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const STEP = 4, SMALLEST = 4, NARROW = 520, IMAGES_KEPT = 6;
  const images = new Map();
  let view = null;

  const zoom = () => Number(localStorage.getItem("parcha.zoom")) || 1;
  const roleOf = (region) => region.role ?? "questions";
  const sizeOf = (page) => view.data.files[view.role].sizes[page - 1];
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function place(element, page, [left, top, right, bottom]) {
    const [width, height] = sizeOf(page);
    Object.assign(element.style, {
      left: `${(100 * left) / width}%`, top: `${(100 * top) / height}%`,
      width: `${(100 * (right - left)) / width}%`, height: `${(100 * (bottom - top)) / height}%`,
    });
    return element;
  }

  function outline(region, kind) {
    const box = Object.assign(document.createElement("div"), { className: `outline ${kind}` });
    if (region.label) box.append(Object.assign(document.createElement("span"), { textContent: region.label }));
    return place(box, region.page, region.bbox);
  }

  // The last few page images are kept, decoded: decoding one takes as long as drawing the rest of the screen.
  function imageAt(src) {
    const known = images.get(src);
    const image = known && !(known.complete && !known.naturalWidth) ? known : Object.assign(new Image(), { src });
    images.delete(src);
    images.set(src, image);
    if (images.size > IMAGES_KEPT) images.delete(images.keys().next().value);
    return image;
  }

  function preload() {
    for (const { dataset } of document.querySelectorAll("[data-preload]")) imageAt(dataset.preload).decode().catch(() => {});
  }

  function leaf(page) {
    const file = view.data.files[view.role];
    const here = (region) => region.page === page && roleOf(region) === view.role;
    const element = Object.assign(document.createElement("div"), { className: "leaf" });
    element.dataset.page = page;
    element.style.aspectRatio = sizeOf(page).join(" / ");
    element.append(
      Object.assign(imageAt(`${file.url}${page}.png`), { alt: `Page ${page} of ${file.name}` }),
      ...view.data.outlines.filter(here).map((region) => outline(region, region.kind ?? "own")),
      ...view.data.keys.filter(here).map((region) => outline(region, "key")),
    );
    return element;
  }

  function show(role, pages, target) {
    Object.assign(view, { role, pages, target });
    mark(null);
    view.box.replaceChildren(...pages.map(leaf));
    const label = view.root.querySelector("[data-page-number]");
    if (label) label.textContent = `${role === "answers" ? "Answers, page" : "Page"} ${pages.length > 1 ? `${pages[0]}–${pages.at(-1)}` : pages[0]} of ${view.data.files[role].sizes.length}`;
    fit();
  }

  function fit() {
    const { box, target } = view;
    const own = target && box.querySelector(`.outline.${target}`);
    // On a phone the question's own width fills the screen.
    const closer = own && box.clientWidth < NARROW ? clamp(94 / parseFloat(own.style.width), 1, 2.2) : 1;
    for (const element of box.children) element.style.width = `${100 * zoom() * closer}%`;
    if (!own) return box.scrollTo(0, 0);
    const frame = box.getBoundingClientRect(), region = own.getBoundingClientRect();
    box.scrollBy(
      region.left - frame.left - Math.max(8, (frame.width - region.width) / 2),
      region.top - frame.top - clamp((frame.height - region.height) / 4, 12, 110),
    );
  }

  function showRegions(regions, target) {
    const role = roleOf(regions[0]);
    show(role, [...new Set(regions.filter((region) => roleOf(region) === role).map((region) => region.page))], target);
  }

  function mark(area, isFinished = true) {
    view.area = area;
    view.box.querySelector(".area")?.remove();
    const form = view.root.closest("form");
    const values = area ? [view.role, area.page, ...area.bbox] : [];
    ["role", "page", "left", "top", "right", "bottom"].forEach((name, index) => { form.elements[`area-${name}`].value = values[index] ?? ""; });
    if (area) view.box.querySelector(`[data-page="${area.page}"]`).append(outline(area, "area"));
    if (isFinished) form.querySelector("[data-area-menu]").hidden = !area;
    if (!area) setMarking(false);
  }

  function setMarking(isOn) {
    view.corner = null;
    view.box.classList.toggle("marking", isOn);
    view.root.querySelector("[data-view=mark]").ariaPressed = String(isOn);
  }

  function turn(by) {
    const page = (by > 0 ? view.pages.at(-1) : view.pages[0]) + by;
    if (sizeOf(page)) show(view.role, [page], view.target);
  }

  function rezoom(by) {
    localStorage.setItem("parcha.zoom", ZOOMS[clamp(ZOOMS.indexOf(zoom()) + by, 0, ZOOMS.length - 1)]);
    fit();
  }

  const commands = {
    previous: () => turn(-1),
    next: () => turn(1),
    smaller: () => rezoom(-1),
    larger: () => rezoom(1),
    question: () => (view.data.only ? show("questions", [view.data.only]) : showRegions(view.data.outlines, "own")),
    key: () => (view.data.keys.length ? showRegions(view.data.keys, "key") : show("answers", [1])),
    unmark: () => mark(null),
    mark() {
      if (view.box.classList.contains("marking")) return mark(null);
      const own = !view.data.only && view.data.outlines.find((region) => roleOf(region) === view.role && view.pages.includes(region.page));
      const [width, height] = sizeOf(view.pages[0]);
      mark(own ? { page: own.page, bbox: [...own.bbox] } : { page: view.pages[0], bbox: [width * 0.1, height * 0.1, width * 0.9, height * 0.2] });
      setMarking(true);
      view.box.focus();
      parcha.announce("Area marked. Arrows move it; Shift and arrows resize it.");
    },
  };

  function pointOn(element, event) {
    const frame = element.getBoundingClientRect();
    const [width, height] = sizeOf(Number(element.dataset.page));
    return [clamp((event.clientX - frame.left) / frame.width, 0, 1) * width, clamp((event.clientY - frame.top) / frame.height, 0, 1) * height];
  }

  const between = ([x0, y0], [x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  const isLarge = ([left, top, right, bottom]) => Math.min(right - left, bottom - top) >= SMALLEST;

  // On the page view a click marks the line under it. Elsewhere it clears the mark.
  function markLine(element, point) {
    const page = Number(element.dataset.page);
    const bbox = view.data.only && lineAt(element.querySelector("img"), sizeOf(page), point);
    mark(bbox ? { page, bbox } : null);
  }

  document.addEventListener("pointerdown", (down) => {
    const element = down.target.closest(".leaf");
    const isMarking = view?.box.classList.contains("marking");
    if (!element || down.button) return;
    const page = Number(element.dataset.page), start = pointOn(element, down);
    if (down.pointerType === "touch" && !isMarking) { // a finger scrolls, which cancels the pointer, or taps
      element.onpointerup = () => view.data.only && markLine(element, start);
      return;
    }
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (move) => mark({ page, bbox: between(start, pointOn(element, move)) }, false);
    element.onpointerup = element.onpointercancel = (up) => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      const dragged = between(start, pointOn(element, up));
      const tapped = view.corner?.page === page && between(view.corner.point, start);
      view.corner = null;
      if (isLarge(dragged)) mark({ page, bbox: dragged });
      else if (tapped && isLarge(tapped)) mark({ page, bbox: tapped });
      else if (isMarking) {
        mark({ page, bbox: [...start, start[0] + 2, start[1] + 2] }, false);
        view.corner = { page, point: start };
      } else markLine(element, start);
    };
  });

  document.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || !view?.area || event.target !== view.box) return;
    event.preventDefault();
    const { page, bbox } = view.area, size = sizeOf(page);
    const moved = bbox.map((edge, index) => clamp(edge + (event.shiftKey && index < 2 ? 0 : STEP * arrow[index % 2]), 0, size[index % 2]));
    if (isLarge(moved)) mark({ page, bbox: moved });
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-view]");
    if (button) commands[button.dataset.view]();
  });

  function start() {
    const root = document.querySelector(".viewer");
    if (root === view?.root) return;
    view = root && { root, box: root.querySelector(".pages"), data: JSON.parse(root.querySelector("[data-viewer]").textContent) };
    if (view) commands.question();
    // Later, so that drawing the next pages on the server does not compete with showing this one.
    setTimeout(preload, 120);
  }

  document.addEventListener("htmx:afterSwap", start);
  start();
})();
