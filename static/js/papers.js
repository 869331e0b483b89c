// The pattern form's helpers, the folding parts of a paper's preview, and copying and sharing.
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
  // The server rescales the sections. The time goes with them.
  pattern?.addEventListener("change", ({ target }) => {
    const { total_was: before, duration_minutes: minutes } = pattern.elements;
    const followed = document.querySelector("#summary [data-total]") === null;
    if (target.name !== "total_marks" || !followed || !(minutes.value * target.value * before.value > 0)) return;
    minutes.value = Math.min(600, Math.max(5, 5 * Math.round((minutes.value * target.value) / before.value / 5)));
  });

  // Only where the system can share a file: on phones, over HTTPS.
  function offerSharing() {
    const canShare = navigator.canShare?.({ files: [new File([""], "paper.pdf", { type: "application/pdf" })] });
    for (const button of document.querySelectorAll("[data-share]")) button.hidden = !canShare;
  }

  async function share({ share: url, name }) {
    const reply = await fetch(url);
    if (!reply.ok || reply.redirected) return location.assign(url);
    const files = [new File([await reply.blob()], name, { type: "application/pdf" })];
    await navigator.share({ files }).catch((error) => error.name === "AbortError" || location.assign(url));
  }
  offerSharing();

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.chapters) {
      for (const tick of pattern.querySelectorAll("[name=chapters]")) tick.checked = button.dataset.chapters === "all";
      recount();
    } else if (button.dataset.total) {
      pattern.elements.total_marks.value = pattern.elements.total_was.value = button.dataset.total;
      recount();
    } else if (button.dataset.share) {
      share(button.dataset);
    } else if (button.dataset.copy) {
      // navigator.clipboard does not exist on a school's plain HTTP network.
      document.getElementById(button.dataset.copy).select();
      button.textContent = document.execCommand("copy") ? "Copied" : "Now press Copy on your device";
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
    offerSharing();
    const marked = document.getElementById("forecast")?.dataset.marked.split(" ") ?? [];
    for (const asked of document.querySelectorAll(".asked")) asked.classList.toggle("leaving", marked.includes(asked.dataset.id));
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  });
})();
