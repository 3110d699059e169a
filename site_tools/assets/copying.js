// Copying a table or a citation. Everything else under an Exhibit works without this script.
(() => {
  const { say, decimal, group } = Workings.language;
  const FORMULA = /^\s*[=+@-]/;
  const NUMBER = new RegExp(`^-?%?\\d[\\d${group} ]*([${decimal}]\\d+)? ?%?$`);
  const EDITED = say("(With a reader's edits.)");
  const ORIGINAL = say("(This table shows the original data.)");
  const KEPT = ["em", "strong", "code", "sub", "sup"];
  const SLOT = /([\ue000-\ue002])(\d+);/g; // as document/maths/lines.py writes and fills them
  const OPERAND = "\ue001";
  const WHOLE = /^([\p{L}\p{N}_.,]*|\([^()]*\))$/u;

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /** A formula carries its own text, with a slot for each value. */
  function formula(maths, rich) {
    const values = maths.querySelectorAll(".wk-n");
    const line = (rich ? maths.dataset.rich : maths.dataset.text) ?? "";
    const filled = line.replace(SLOT, (_, kind, at) => {
      const text = rich ? values[at].innerHTML : values[at].textContent;
      return kind === OPERAND && !WHOLE.test(text) ? `(${text})` : text;
    });
    const holder = element("span");
    holder[rich ? "innerHTML" : "textContent"] = filled.replace(/\s+/g, " ").trim();
    return [...holder.childNodes].map((each) => each.data ?? each);
  }

  /** Return a node as text and simple markup, which programs without MathML can paste. */
  function simple(node, rich) {
    if (node.nodeType === Node.TEXT_NODE) return [node.data.replace(/\s+/g, " ")];
    const tag = node.localName;
    if (!tag || getComputedStyle(node).display === "none") return [];
    if (node.matches(".wk-maths")) return formula(node, rich);
    const parts = [...node.childNodes].flatMap((each) => simple(each, rich));
    if (rich && KEPT.includes(tag)) return [element(tag, ...parts)];
    return tag === "sup" ? ["^(", ...parts, ")"] : parts;
  }

  const textOf = (node) => simple(node, false).join("").trim();

  /** Return a cell for HTML and for plain text. A number stays a number; no text is a formula. */
  function copiedCell(cell) {
    const text = textOf(cell);
    const signed = text.replace(/^−/, "-");
    const isNumber = cell.querySelector(".wk-n") && NUMBER.test(signed);
    const isFormula = !isNumber && FORMULA.test(text);
    const bare = signed.replaceAll(group, "").replaceAll(" ", "");
    const content = isNumber ? [signed.includes(" ") ? bare : signed] : simple(cell, true);
    const copy = element(cell.localName, isFormula ? "\u200b" : "", ...content);
    const { textAlign, fontWeight } = getComputedStyle(cell);
    Object.assign(copy.style, { textAlign, fontWeight, padding: "2px 8px" });
    if (cell.colSpan > 1) copy.colSpan = cell.colSpan;
    let plain = isNumber ? bare : isFormula ? `'${text}` : text;
    if (plain.includes('"')) plain = `"${plain.replaceAll('"', '""')}"`;
    return { copy, plain: plain + "\t".repeat(cell.colSpan - 1) };
  }

  function copiedTable(figure) {
    const rows = [...figure.querySelector("table").rows].map((row) =>
      [...row.cells].map(copiedCell),
    );
    const table = element(
      "table",
      ...rows.map((row) => element("tr", ...row.map((cell) => cell.copy))),
    );
    table.border = 1;
    table.style.borderCollapse = "collapse";
    const caption = element("p", ...simple(figure.querySelector("figcaption"), true));
    const lines = rows.map((row) => row.map((cell) => cell.plain).join("\t"));
    const notes = [
      figure.querySelector(".wk-n.wk-changed") && EDITED,
      figure.closest(".wk-original") && ORIGINAL,
    ];
    for (const note of notes.filter(Boolean)) {
      caption.append(` ${note}`);
      lines.push("", note);
    }
    return {
      "text/html": `<meta charset="utf-8">${table.outerHTML}${caption.outerHTML}`,
      "text/plain": lines.join("\n"),
    };
  }

  async function write(flavours) {
    const entries = Object.entries(flavours);
    try {
      const blobs = entries.map(([type, data]) => [type, new Blob([data], { type })]);
      await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
      return true;
    } catch {
      // Pages served over plain HTTP, or framed by a learning platform, have only the older way.
      const fill = (event) => {
        for (const [type, data] of entries) event.clipboardData.setData(type, data);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      return copied;
    }
  }

  const announcer = element("div");
  announcer.className = "wk-announcer";
  announcer.role = "status";

  function copies(button, flavours) {
    const label = button.textContent;
    button.addEventListener("click", async () => {
      button.style.minWidth = `${button.offsetWidth}px`;
      button.textContent = announcer.textContent = (await write(flavours()))
        ? say("Copied")
        : say("Not copied");
      setTimeout(() => {
        button.textContent = label;
        announcer.textContent = "";
      }, 2000);
    });
    return button;
  }

  const rows = document.querySelectorAll(".wk-actions");
  if (rows.length) Workings.attach(announcer);
  for (const row of rows) {
    const copy = row.querySelector(".wk-copy");
    if (copy) copies(copy, () => copiedTable(row.closest("figure"))).hidden = false;
    const [text, bibtex] = row.querySelectorAll(".wk-citation, .wk-bibtex");
    const button = (label, source) =>
      copies(element("button", label), () => ({ "text/plain": source.textContent }));
    bibtex.after(
      element("p", button(say("Copy citation"), text), button(say("Copy BibTeX"), bibtex)),
    );
  }
})();
