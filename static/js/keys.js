// Single keys. A key presses the visible button that names it in data-key, so every key has a button.
(() => {
  const areOn = () => localStorage.getItem("parcha.keys") !== "off";
  const isTyping = (element) => element.matches("textarea, select, math-field, [data-later], input:not([type=radio], [type=checkbox])");

  function buttonFor(key) {
    const scope = document.querySelector("dialog[open]") ?? document;
    // The marked area's menu comes first in the page, so while it shows, its keys win.
    return [...scope.querySelectorAll("[data-key]")]
      .find((button) => button.dataset.key.split(" ").includes(key) && button.getClientRects().length);
  }

  function enter(field) {
    field.closest("details")?.setAttribute("open", "");
    field.focus();
    if (field.matches("input")) field.select();
  }

  function edit(form, name) {
    const field = form.elements[name] ?? form.elements[`tag-${name}`];
    if (field) return enter(field);
    // The tags are fetched when they are first opened. Their stand-in holds the focus, so that no key fires meanwhile.
    const later = form.querySelector("[data-later]");
    later.parentElement.addEventListener("htmx:afterSwap", () => edit(form, name), { once: true });
    enter(later);
  }

  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || event.altKey) return;
    const { target } = event;
    const inDialog = target.closest("dialog");
    let button;
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "Enter" && !inDialog) button = document.querySelector("[value=accept]");
    } else if (isTyping(target)) {
      if (event.key === "Escape" && !inDialog) document.querySelector("h1[data-focus]")?.focus({ preventScroll: true });
      if (event.key === "Enter" && target.dataset.enter) button = inDialog.querySelector(target.dataset.enter);
    } else if (areOn() && !event.repeat) {
      // With an Urdu or Hindi keyboard layout, go by where the key is.
      const key = /^[ -~]/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
      button = buttonFor(key.toLowerCase());
    }
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  document.addEventListener("click", ({ target }) => {
    const form = target.closest("form");
    const name = target.closest("[data-edit-field]")?.dataset.editField;
    if (name) edit(form, name);
    if (target.closest("[data-opens=keys]")) document.querySelector("[data-keys-on]").checked = areOn();
    if (target.closest("[data-split]")) {
      const { value, selectionStart } = form.elements.text;
      form.elements.before.value = value.slice(0, selectionStart);
      form.elements.after.value = value.slice(selectionStart);
    }
  }, true);
  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-keys-on]")) localStorage.setItem("parcha.keys", target.checked ? "on" : "off");
  });
  // htmx would send two events for each element of the old desk, and lay out both desks before it removes one.
  document.addEventListener("htmx:beforeSwap", ({ detail: { target, shouldSwap } }) => {
    if (shouldSwap && target.id === "desk") target.replaceChildren();
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id === "desk") scrollTo(0, 0);
  });
})();
