// Reaching numbers: a table or a paragraph is one tab stop, and the arrow keys move inside it.

(() => {
  "use strict";

  const { tree, panel, all } = Workings;
  const BLOCKS = "p, li, dt, dd, figcaption, h1, h2, h3, h4, h5, h6, div, article";

  const opens = (element) =>
    !element.dataset.f.startsWith("symbol") &&
    tree.named(element.dataset.n).operation !== "constant" &&
    !element.closest("a, button, label, summary");
  const blockOf = (element) => element.closest("table") ?? element.closest(BLOCKS);
  const visible = (within) => all(".wk-opens", within).filter((each) => each.textContent);
  const members = (block) => visible(block).filter((each) => blockOf(each) === block);

  const stops = new Map(); // block → its number that Tab reaches

  function makeStop(element) {
    const block = blockOf(element);
    for (const name of ["tabindex", "role", "aria-haspopup"])
      stops.get(block)?.removeAttribute(name);
    stops.set(block, element);
    element.setAttribute("tabindex", 0);
    if (element.closest("math")) return; // a role would break up the formula for a screen reader
    element.setAttribute("role", "button");
    element.setAttribute("aria-haspopup", "dialog");
  }

  function moveTo(element) {
    if (stops.get(blockOf(element)) !== element) makeStop(element);
    element.focus();
  }

  function inColumn(element, direction) {
    const cell = element.closest("td, th");
    if (!cell) return undefined;
    const { rows } = cell.closest("table");
    for (let at = cell.parentElement.rowIndex + direction; rows[at]; at += direction) {
      const next = rows[at].cells[cell.cellIndex];
      const [found] = next ? visible(next) : [];
      if (found) return found;
    }
    return element;
  }

  function neighbour(element, key) {
    if (key === "ArrowUp" || key === "ArrowDown")
      return inColumn(element, key === "ArrowUp" ? -1 : 1);
    const numbers = members(blockOf(element));
    const at = numbers.indexOf(element);
    return numbers[
      { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: numbers.length - 1 }[key]
    ];
  }

  for (const element of all(".wk-n").filter(opens)) {
    element.classList.add("wk-opens");
    if (element.textContent && !stops.has(blockOf(element))) makeStop(element);
  }

  tree.onUpdate(() => {
    for (const [block, stop] of stops) {
      const [other] = stop.textContent ? [] : members(block);
      if (other) makeStop(other);
    }
  });

  Workings.listen(document, "click", ({ target }) => {
    const element = target.closest(".wk-opens");
    if (!element || !getSelection().isCollapsed) return; // selecting text is not asking
    moveTo(element);
    panel.toggle(element);
  });

  Workings.listen(document, "keydown", (event) => {
    const { target, key } = event;
    if (!target.matches(".wk-opens") || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbour(target, key);
    if (next) moveTo(next);
    else if (key === "Enter" || key === " ") panel.toggle(target);
    else return;
    event.preventDefault();
  });
})();
