// The editor's fields, and the banner that says that the example is edited.

(() => {
  "use strict";

  const { tree, all } = Workings;
  const fields = all("[data-edits]");
  const nodeOf = (field) => tree.named(field.dataset.edits);

  function complain(field, wrong) {
    const [low, high, step] = nodeOf(field).input.range.map(Workings.numbers.unrounded);
    const whole = step === "1" && !low.includes(".");
    const wanted = whole
      ? `a whole number from ${low} to ${high}`
      : `a number from ${low} to ${high}, in steps of ${step}`;
    const hint = field.closest(".wk-editor").querySelector(".wk-editor-hint");
    hint.textContent = wrong ? `Enter ${wanted}.` : "";
    field.setAttribute("aria-invalid", wrong);
  }

  function show(field) {
    const { value, published } = nodeOf(field);
    if (field.type === "checkbox") field.checked = value === 1;
    else if (field.valueAsNumber !== value) field.value = value;
    field.classList.toggle("wk-changed", value !== published);
  }

  for (const field of fields) {
    field.disabled = false;
    field.addEventListener("input", () => {
      const value = field.type === "checkbox" ? Number(field.checked) : field.valueAsNumber;
      const allowed = tree.set(field.name, value);
      complain(field, !allowed);
      if (allowed) tree.update();
    });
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
      count === 1 ? "1 statement no longer holds" : `${count} statements no longer hold`;
    const text = `You are reading an edited example.${count ? ` ${statements}.` : ""}`;
    const status = banner.querySelector("[role=status]");
    if (status.textContent !== text) status.textContent = text;
  });
})();
