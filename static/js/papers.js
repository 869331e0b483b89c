// The pattern form's helpers, and the folding parts of a paper's preview.
(() => {
  const pattern = document.getElementById("pattern");
  const recount = () => pattern.dispatchEvent(new Event("figures"));
  let unfolded = [];

  pattern?.addEventListener("input", ({ target }) => {
    if (target.name.endsWith("-format")) {
      pattern.elements[target.name.replace(/format$/, "marks")].value = JSON.parse(pattern.dataset.usualMarks)[target.value];
    }
    if (!target.closest("[data-syllabus]")) recount();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.chapters) {
      for (const tick of pattern.querySelectorAll("[name=chapters]")) tick.checked = button.dataset.chapters === "all";
      recount();
    } else if (button.dataset.total) {
      pattern.elements.total_marks.value = button.dataset.total;
      recount();
    } else if (button.matches("[data-dismiss]")) {
      button.parentElement.remove();
    } else if (button.matches("[aria-controls]")) {
      const panel = document.getElementById(button.getAttribute("aria-controls"));
      panel.hidden = !panel.hidden;
      button.ariaExpanded = !panel.hidden;
    }
  });

  // What was unfolded stays so when the server draws the page again.
  document.addEventListener("htmx:beforeSwap", () => {
    unfolded = [...document.querySelectorAll("details[id][open]")].map((details) => details.id);
  });
  document.addEventListener("htmx:afterSettle", () => {
    const marked = document.getElementById("forecast")?.dataset.marked.split(" ") ?? [];
    for (const asked of document.querySelectorAll(".asked")) asked.classList.toggle("leaving", marked.includes(asked.dataset.id));
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  });
})();
