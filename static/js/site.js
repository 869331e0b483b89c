// What every page needs: maths, the CSRF token, and a banner when a request fails.
// Markup opts in with data-confirm, data-opens, data-closes, data-announce and data-focus.
(() => {
  const banner = document.getElementById("banner");

  function csrfToken() {
    // From the cookie, because logging in again in another tab changes it.
    return document.cookie.match(/(?:^|; )parcha_csrf=([^;]+)/)?.[1] ?? document.body.dataset.csrf;
  }

  function drawMaths(root) {
    for (const element of root.querySelectorAll(".maths:not([data-latex])")) {
      element.dataset.latex = element.textContent;
      try {
        const displayMode = element.classList.contains("display");
        katex.render(element.dataset.latex, element, { displayMode, trust: false, strict: "ignore", maxSize: 20 });
      } catch {
        element.textContent = element.dataset.latex;
        element.classList.add("broken");
      }
    }
  }

  function showFailure(status) {
    const messages = {
      0: "The connection was lost. What you typed is still here: try again in a moment.",
      401: "You have been logged out. What you typed is still here. ",
      403: "That was not allowed. If you have just logged in again, try once more.",
      404: "That is no longer there. Reload the page.",
      410: "A stored file that this needs is damaged. Ask an admin to press “Back up now”, which mends it if it can.",
      413: "That is too large to send.",
      503: "Parcha is still working on that. Try again in a minute.",
    };
    banner.textContent = messages[status] ?? "Something went wrong, and nothing was saved. What you typed is still here.";
    if (status === 401) {
      const link = Object.assign(document.createElement("a"), { href: document.body.dataset.login, target: "_blank" });
      link.textContent = "Log in in a new tab, then try again here.";
      banner.append(link);
    }
    banner.hidden = false;
  }

  async function post(url, body) {
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    const reply = await fetch(url, { method: "POST", body, headers }).catch(() => null);
    if (reply?.ok || reply?.status === 422) {
      banner.hidden = true;
      return reply.json();
    }
    showFailure(reply?.status ?? 0);
    return null;
  }

  function announce(text) {
    document.getElementById("announcer").textContent = text;
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRFToken"] = csrfToken();
    // The page's own token may be out of date. It still tells a form that is sent twice: see config/once.py.
    const token = detail.formData.get("csrfmiddlewaretoken");
    if (token && detail.elt.matches("form")) detail.formData.set("once", token);
    detail.formData.delete("csrfmiddlewaretoken");
  });
  document.addEventListener("htmx:responseError", (event) => showFailure(event.detail.xhr.status));
  document.addEventListener("htmx:sendError", () => showFailure(0));
  document.addEventListener("htmx:afterSwap", ({ detail, target }) => {
    if (detail.requestConfig?.verb === "post" && !detail.requestConfig.elt.matches("[data-background]")) banner.hidden = true;
    drawMaths(document);
    const inside = (selector) => (target.matches(selector) ? target : target.querySelector(selector));
    inside("[data-focus]")?.focus({ preventScroll: true });
    const news = inside("[data-announce]");
    if (news) announce(news.textContent);
  });
  document.addEventListener("click", (event) => {
    const question = event.target.closest("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const opener = event.target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
    event.target.closest("[data-closes]")?.closest("dialog").close();
  }, true);
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-tick-all], [name=bulk-everything]")) return;
    for (const tick of target.form.querySelectorAll("[name=question], [data-tick-all]")) tick.checked = target.checked;
  });
  document.addEventListener("change", ({ target }) => {
    const everything = target.matches("[name=question], [data-tick-all]") && target.form.elements["bulk-everything"];
    if (everything && !target.checked) everything.checked = false;
  });

  // Before the wait for an upload that would be refused.
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-most-bytes]")) return;
    const files = [...target.files];
    const { mostBytes, mostFiles, mostInAll } = target.dataset;
    const large = files.find((file) => file.size > mostBytes);
    let fault = "";
    if (large) fault = `${large.name} is larger than ${mostBytes / 2 ** 20} MB. Split it and upload the parts.`;
    else if (files.length > mostFiles) fault = `Choose at most ${mostFiles} files at once, or put them in a ZIP.`;
    else if (files.reduce((sum, file) => sum + file.size, 0) > mostInAll) fault = `Together these are over ${mostInAll / 2 ** 20} MB. Upload fewer at once.`;
    target.setCustomValidity(fault);
    target.reportValidity();
  });

  for (const field of document.querySelectorAll("[data-time-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

  window.parcha = { announce, drawMaths, post };
  drawMaths(document);
})();
