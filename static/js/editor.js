// The question editor: equations, tables, code, pictures and parts, written into the text box that was last used.
(() => {
  const { mathlive, fonts } = document.currentScript.dataset;
  const SYMBOLS = [
    ["Fraction", "\\frac{#@}{#?}", "a/b"], ["Power", "#@^{#?}", "x²"], ["Subscript", "#@_{#?}", "x₁"],
    ["Square root", "\\sqrt{#0}", "√"], ["Times", "\\times", "×"], ["Divided by", "\\div", "÷"], ["Plus or minus", "\\pm", "±"],
    ["Not equal", "\\ne", "≠"], ["At most", "\\le", "≤"], ["At least", "\\ge", "≥"], ["Degrees", "^{\\circ}", "°"],
    ["Angle", "\\angle", "∠"], ["Triangle", "\\triangle", "△"], ["Pi", "\\pi", "π"], ["Theta", "\\theta", "θ"],
    ["Alpha", "\\alpha", "α"], ["Beta", "\\beta", "β"], ["Ohm", "\\Omega", "Ω"], ["Gives", "\\rightarrow", "→"],
  ];
  const FORMULA = /(?<!\\)\$(?![\s$])((?:\\.|[^$\\\n])+?)(?<!\s)\$(?!\d)|\\\((.+?)\\\)/g;
  const TABLE = /^(?:\|.*\|[ \t]*(?:\n|$)){2,}/gm;
  const CODE = /^[ \t]*(`{3,})[ \t]*[\w+#.-]*[ \t]*\n([^]*?)^[ \t]*\1`*[ \t]*$/gm;
  let lastBox = null;
  let place = null; // the stretch of text that the open dialog will replace

  const boxOf = (editor) => (editor.contains(lastBox) ? lastBox : editor.querySelector("[name=text]"));
  const dialogOf = (editor, name) => editor.querySelector(`[data-dialog=${name}]`);
  const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

  function write({ box, start, end }, text) {
    box.focus();
    box.setRangeText(text, start, end, "end");
    changed(box);
  }

  // The match of `pattern` that the cursor is in, or else the selection.
  function placeAtCursor(editor, pattern) {
    const box = boxOf(editor);
    const [start, end] = box === lastBox ? [box.selectionStart, box.selectionEnd] : [box.value.length, box.value.length];
    const match = pattern && [...box.value.matchAll(pattern)].find((m) => m.index < start && start < m.index + m[0].length);
    return match ? { box, start: match.index, end: match.index + match[0].length, match } : { box, start, end };
  }

  async function openEquation(editor, where) {
    place = where;
    const dialog = dialogOf(editor, "equation");
    if (!window.MathfieldElement) {
      await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: mathlive, onload })));
      Object.assign(MathfieldElement, { fontsDirectory: fonts, soundsDirectory: null, computeEngine: null });
    }
    const field = new MathfieldElement();
    field.setAttribute("aria-label", "Equation");
    dialog.querySelector("[data-place]").replaceChildren(field);
    field.mathVirtualKeyboardPolicy = "manual";
    field.value = place.match ? (place.match[1] ?? place.match[2]) : "";
    dialog.querySelector("[data-symbols]").replaceChildren(...SYMBOLS.map(([name, latex, sign]) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: sign, title: name, ariaLabel: name });
      button.addEventListener("click", () => field.insert(latex, { focus: true }));
      return button;
    }));
    dialog.showModal();
    field.focus();
  }

  function drawTable(editor, rows) {
    const body = dialogOf(editor, "table").querySelector("tbody");
    body.replaceChildren();
    rows.forEach((cells, r) => {
      const row = body.insertRow();
      cells.forEach((value, c) => row.insertCell().append(
        Object.assign(document.createElement("input"), { value, dir: "auto", ariaLabel: `Row ${r + 1}, column ${c + 1}` }),
      ));
    });
  }

  const tableRows = (editor) => [...dialogOf(editor, "table").querySelectorAll("tr")]
    .map((row) => [...row.querySelectorAll("input")].map((cell) => cell.value.trim()));

  async function addPicture(editor, file) {
    const where = placeAtCursor(editor);
    const list = editor.querySelector(".pictures");
    const body = new FormData();
    body.append("file", file);
    body.append("number", list.children.length + 1);
    const reply = await parcha.post(editor.dataset.upload, body);
    if (reply?.error) alert(reply.error);
    else if (reply) {
      list.insertAdjacentHTML("beforeend", reply.html);
      write(where, `[picture ${list.children.length}]`);
    }
  }

  const style = (name) => (editor) => {
    const where = placeAtCursor(editor);
    write(where, `\\${name}{${where.box.value.slice(where.start, where.end)}}`);
    if (where.start === where.end) where.box.selectionStart = where.box.selectionEnd -= 1;
  };

  const actions = {
    textbf: style("textbf"),
    textit: style("textit"),
    underline: style("underline"),
    equation: (editor) => openEquation(editor, placeAtCursor(editor, FORMULA)),
    "insert-equation"(editor) {
      const dialog = dialogOf(editor, "equation");
      const latex = dialog.querySelector("math-field").getValue("latex-without-placeholders").trim();
      dialog.close();
      const beforeDigit = /\d/.test(place.box.value.charAt(place.end));
      write(place, latex && (beforeDigit ? `\\(${latex}\\)` : `$${latex}$`));
    },
    table(editor) {
      place = placeAtCursor(editor, TABLE);
      const cells = (line) => line.trim().slice(1, -1).split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
      const known = place.match?.[0].trim().split("\n").filter((_, index) => index !== 1).map(cells);
      drawTable(editor, known ?? Array.from({ length: 3 }, () => ["", "", ""]));
      dialogOf(editor, "table").showModal();
    },
    "add-row": (editor) => drawTable(editor, [...tableRows(editor), tableRows(editor)[0].map(() => "")]),
    "add-column": (editor) => drawTable(editor, tableRows(editor).map((row) => [...row, ""])),
    "insert-table"(editor) {
      const filled = tableRows(editor).filter((row) => row.some(Boolean));
      const rows = filled.map((row) => row.filter((_, c) => filled.some((other) => other[c])).map((cell) => cell.replaceAll("|", "\\|")));
      if (rows.length) rows.splice(1, 0, rows[0].map(() => "---"));
      dialogOf(editor, "table").close();
      const opening = place.start && place.box.value[place.start - 1] !== "\n" ? "\n" : "";
      write(place, opening + rows.map((row) => `| ${row.join(" | ")} |\n`).join(""));
    },
    code(editor) {
      place = placeAtCursor(editor, CODE);
      dialogOf(editor, "code").querySelector("textarea").value = place.match?.[2].trimEnd() ?? place.box.value.slice(place.start, place.end);
      dialogOf(editor, "code").showModal();
    },
    "insert-code"(editor) {
      const code = dialogOf(editor, "code").querySelector("textarea").value.trimEnd();
      const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((ticks) => ticks.length)) + 1);
      dialogOf(editor, "code").close();
      const opening = place.start && place.box.value[place.start - 1] !== "\n" ? "\n" : "";
      const closing = place.box.value[place.end] === "\n" ? "" : "\n";
      write(place, code && `${opening}${fence}\n${code}\n${fence}${closing}`);
    },
    picture: (editor) => editor.querySelector("[data-picture-file]").click(),
    "add-part"(editor) {
      const parts = editor.querySelector(":scope > .content-fields > .parts");
      parts.insertAdjacentHTML("beforeend", editor.querySelector("[data-part]").innerHTML.replaceAll("SLOT", `n${Date.now()}`));
      const part = parts.lastElementChild;
      part.querySelector("[name$=-label]").value = `(${["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"][parts.children.length - 1] ?? parts.children.length})`;
      part.querySelector("[name$=-text]").focus();
      changed(editor);
    },
    "remove-part"(editor, button) {
      button.closest(".content-fields").remove();
      changed(editor);
    },
  };

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("[data-markup]")) lastBox = target;
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-edit]");
    if (button) return actions[button.dataset.edit](button.closest(".editor"), button);
    const latex = target.closest("#preview .maths")?.dataset.latex;
    for (const box of latex ? document.querySelectorAll(".editor [data-markup]") : []) {
      const match = [...box.value.matchAll(FORMULA)].find((m) => (m[1] ?? m[2]).trim() === latex);
      if (match) return openEquation(box.closest(".editor"), { box, start: match.index, end: match.index + match[0].length, match });
    }
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches(".editor select[name$=format]")) {
      target.closest(".content-fields").dataset.format = target.value;
      target.form.elements[target.name.replace(/format$/, "marks")].value = JSON.parse(target.dataset.usualMarks)[target.value];
    }
    if (target.matches("[data-picture-file]") && target.files.length) {
      addPicture(target.closest(".editor"), target.files[0]).then(() => { target.value = ""; });
    }
  });
  document.addEventListener("paste", (event) => {
    const editor = event.target.closest?.(".editor");
    const file = [...event.clipboardData.files].find((candidate) => candidate.type.startsWith("image/"));
    // Word puts a picture of copied text on the clipboard beside the text itself.
    if (!editor || !file || event.clipboardData.getData("text/plain")) return;
    event.preventDefault();
    addPicture(editor, file);
  });
  document.addEventListener("keydown", (event) => {
    const dialog = event.target.closest?.(".editor dialog");
    if (dialog && event.key === "Enter" && !event.target.matches("button, textarea")) {
      event.preventDefault();
      actions[`insert-${dialog.dataset.dialog}`](dialog.closest(".editor"));
    }
  });
})();
