// The photos of one paper, before they are uploaded: shown in order, moved, removed, or added from the camera.
(() => {
  const list = document.querySelector("[data-photos]");
  const camera = document.querySelector("[data-camera]");
  const { file: chooser, in_order: inOrder } = camera.form.elements;
  const isPhoto = (file) => file.type.startsWith("image/") || /\.(hei[cf]|webp|tiff?)$/i.test(file.name);
  const addresses = new WeakMap();
  let photos = [];
  let others = [];

  function card(photo, index) {
    const item = list.querySelector("template").content.firstElementChild.cloneNode(true);
    const picture = item.querySelector("img");
    if (!addresses.has(photo)) addresses.set(photo, URL.createObjectURL(photo));
    picture.addEventListener("error", () => picture.remove()); // few browsers show HEIC or TIFF
    picture.src = addresses.get(photo);
    item.querySelector("b").textContent = `Page ${index + 1}`;
    item.querySelector("bdi").textContent = photo.name;
    for (const button of item.querySelectorAll("button")) {
      button.dataset.index = index;
      button.ariaLabel = `${button.title}: page ${index + 1}`;
      const place = index + Number(button.dataset.move);
      button.disabled = place < 0 || place >= photos.length;
    }
    return item;
  }

  function show() {
    const chosen = new DataTransfer();
    for (const file of [...photos, ...others]) chosen.items.add(file);
    chooser.files = chosen.files;
    inOrder.value = "on";
    list.hidden = !photos.length;
    list.querySelector("ol").replaceChildren(...photos.map(card));
  }

  chooser.addEventListener("change", () => {
    const files = [...chooser.files];
    const isKnown = (file) => photos.some((own) => own.name === file.name && own.size === file.size);
    const added = files.filter((file) => isPhoto(file) && !isKnown(file));
    others = files.filter((file) => !isPhoto(file));
    // Photos add up, since a phone's gallery may give one at a time. Choosing another kind of file starts again.
    if (others.length) photos = photos.filter((own) => files.some((file) => file.name === own.name));
    photos.push(...added.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })));
    show();
  });

  camera.addEventListener("change", () => {
    photos.push(...camera.files);
    camera.value = "";
    show();
    window.parcha.announce(`Page ${photos.length} was added.`);
  });

  list.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { index, move } = button.dataset;
    const [photo] = photos.splice(index, 1);
    const place = Number(index) + Number(move);
    if (move) photos.splice(place, 0, photo);
    show();
    const moved = list.querySelectorAll("li")[place];
    (moved?.querySelector(`[data-move="${move}"]:enabled`) ?? moved?.querySelector("button:enabled") ?? chooser).focus();
    window.parcha.announce(move ? `It is now page ${place + 1}.` : "The photo was removed.");
  });
})();
