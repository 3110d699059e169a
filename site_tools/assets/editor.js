// The editor's fields, and the banner that says that the example is edited.

(() => {
  "use strict";

  const { tree, all } = Workings;
  const { say, decimal, group, number, inEnglish } = Workings.language;
  const fields = all("[data-edits]");
  const nodeOf = (field) => tree.named(field.dataset.edits);

  function complain(field, wrong) {
    const [low, high, step] = nodeOf(field).input.range.map(Workings.numbers.unrounded);
    const whole = step === "1" && !low.includes(decimal);
    const wanted = whole
      ? "Enter a whole number from {low} to {high}."
      : "Enter a number from {low} to {high}, in steps of {step}.";
    const hint = field.closest(".wk-editor").querySelector(".wk-editor-hint");
    hint.textContent = wrong ? say(wanted, { low, high, step }) : "";
    field.setAttribute("aria-invalid", wrong);
  }

  /** The page's mark for thousands is one where it can be, as in 1,250. Otherwise it is a point. */
  function valueIn(field) {
    if (field.type === "checkbox") return Number(field.checked);
    if (field.type !== "text") return field.valueAsNumber;
    const text = inEnglish(field.value);
    const isGrouped = /[.,]/.test(group) && /^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.|$)/.test(text);
    return text ? Number(text.replaceAll(",", isGrouped ? "" : ".")) : Number.NaN;
  }

  const write = (field, value) => {
    field.value = field.type === "text" ? number(String(value), false) : value;
  };

  /** The arrow keys do in a field of text what they do in a number field. */
  function nudge(field, event) {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction || field.type !== "text") return;
    event.preventDefault();
    const { value, input } = nodeOf(field);
    const [low, high, step] = input.range;
    const steps = Math.round((value - low) / step) + direction;
    write(field, Math.max(low, Math.min(high, Workings.rounding.exactSum([low, steps * step]))));
    field.dispatchEvent(new Event("input"));
  }

  function show(field) {
    const { value, published } = nodeOf(field);
    if (field.type === "checkbox") field.checked = value === 1;
    else if (valueIn(field) !== value) write(field, value);
    if (field.type === "text") field.setAttribute("aria-valuenow", value);
    field.classList.toggle("wk-changed", value !== published);
  }

  for (const field of fields) {
    field.disabled = false;
    field.addEventListener("input", () => {
      const allowed = tree.set(field.name, valueIn(field));
      complain(field, !allowed);
      if (allowed) tree.update();
    });
    field.addEventListener("keydown", (event) => nudge(field, event));
    field.addEventListener("blur", () => {
      complain(field, false);
      show(field);
    });
  }
  tree.onUpdate(() => fields.forEach(show));

  const banner = Workings.part(".wk-banner");
  if (!banner) return;
  Workings.attach(banner);

  banner.querySelector("button").addEventListener("click", () => {
    tree.edits.clear();
    tree.update();
    // The button has gone, so the keyboard needs somewhere to carry on from.
    fields[0]?.focus({ preventScroll: true });
  });

  tree.onUpdate(() => {
    banner.hidden = !document.documentElement.hasAttribute("data-edited");
    const count = all(".wk-false:not([hidden] *, .wk-goes-on)").length;
    const statements =
      count === 1 ? "1 statement no longer holds." : "{count} statements no longer hold.";
    const text =
      say("You are reading an edited example.") + (count ? ` ${say(statements, { count })}` : "");
    const status = banner.querySelector("[role=status]");
    if (status.textContent !== text) status.textContent = text;
  });
})();
