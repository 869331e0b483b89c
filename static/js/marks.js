// The grid of marks: moving by keyboard, and saving each cell. A cell's defaultValue is what the server holds.
(() => {
  const table = document.getElementById("marks");
  if (!table) return;
  const status = document.getElementById("saving");
  const PAUSE = 500; // milliseconds without a key, after which a cell is saved
  const inputs = [...table.querySelectorAll("input")];
  const problems = new Map();
  let queue = Promise.resolve();
  let timer;

  const isUnsaved = (input) => input.value.trim().toUpperCase() !== input.defaultValue && input.value !== input.dataset.sent;

  function showStatus() {
    const [first] = problems;
    status.classList.toggle("error", Boolean(first));
    if (first) status.textContent = `${first[0].ariaLabel} is not saved. ${first[1]}`;
    else status.textContent = inputs.some(isUnsaved) ? "Saving…" : "Everything is saved.";
  }

  function setProblem(input, message) {
    if (message) problems.set(input, message);
    else problems.delete(input);
    input.ariaInvalid = message ? "true" : null;
  }

  function showRow(row, reply) {
    row.querySelector("[data-total]").textContent = reply.total;
    for (const input of row.querySelectorAll("input")) {
      const cell = reply.cells[input.dataset.label];
      if (!cell) continue;
      input.classList.toggle("spare", cell.is_spare);
      Object.assign(input, { title: cell.takes, disabled: !cell.takes, placeholder: cell.is_in_doubt ? "?" : "" });
    }
  }

  // While the teacher is still in the cell, what is wrong may only be unfinished, as "2." is.
  async function send(input, isFinished) {
    if (!isUnsaved(input)) return setProblem(input, "");
    const row = input.closest("tr");
    const { value } = input;
    const fields = { roll: row.dataset.roll, label: input.dataset.label, value, seen: input.defaultValue };
    const reply = await parcha.post(table.dataset.url, new URLSearchParams(fields));
    if (!reply) return setProblem(input, "Press Enter in it to try again.");
    if (reply.error) {
      if (!isFinished) return;
      if ("now" in reply) {
        input.defaultValue = reply.now;
        delete input.dataset.sent;
      }
      input.dataset.refused = value;
      return setProblem(input, reply.error);
    }
    input.defaultValue = reply.value;
    input.dataset.sent = value;
    if (input !== document.activeElement && input.value === value) input.value = reply.value;
    setProblem(input, "");
    showRow(row, reply);
    if (input.dataset.label === "set") for (const other of row.querySelectorAll("[aria-invalid]")) save(other, true);
  }

  function save(input, isFinished) {
    clearTimeout(timer);
    queue = queue.then(() => send(input, isFinished)).catch(() => setProblem(input, "Press Enter in it to try again.")).then(showStatus);
  }

  function neighbour(input, step, isInColumn) {
    const line = inputs.filter((other) => !other.disabled && (!isInColumn || other.dataset.label === input.dataset.label));
    return line[line.indexOf(input) + step];
  }

  table.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (!problems.has(target)) timer = setTimeout(() => save(target, false), PAUSE);
    showStatus();
  });
  table.addEventListener("focusout", ({ target }) => {
    // A cell that was refused is sent again only if it changes, or on Enter: it may stand against a colleague's mark.
    if (problems.has(target) && target.value === target.dataset.refused) return;
    if (isUnsaved(target) || problems.has(target)) save(target, true);
  });
  table.addEventListener("focusin", ({ target }) => target.select());
  table.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const moves = {
      Enter: [event.shiftKey ? -1 : 1, false],
      ArrowDown: [1, true],
      ArrowUp: [-1, true],
      ArrowRight: target.selectionEnd === target.value.length && [1, false],
      ArrowLeft: target.selectionStart === 0 && [-1, false],
    };
    if (!moves[key] || event.isComposing) return;
    event.preventDefault();
    const next = neighbour(target, ...moves[key]);
    if (key === "Enter") delete target.dataset.refused;
    if (next) next.focus();
    else if (key === "Enter") save(target, true);
  });
  addEventListener("beforeunload", (event) => {
    if (inputs.some(isUnsaved)) event.preventDefault();
  });
})();
