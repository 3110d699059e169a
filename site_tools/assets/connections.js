// Filters a concept's mentions by the words in them, their sections and their pages' titles.
(() => {
  const filter = document.querySelector(".wk-mention-filter");
  if (!filter) return;
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const groups = document.querySelectorAll(".wk-mention-page");
  const total = document.querySelectorAll(".wk-mention-page li").length;

  function textOf(element) {
    const copy = element.cloneNode(true);
    for (const tex of copy.querySelectorAll("annotation")) tex.remove();
    return folded(copy.textContent);
  }

  filter.hidden = false;
  filter.addEventListener("input", ({ target }) => {
    const words = folded(target.value).split(/\s+/).filter(Boolean);
    let shown = 0;
    for (const group of groups) {
      const title = textOf(group.querySelector("h4 a"));
      let count = 0;
      for (const mention of group.querySelectorAll("li")) {
        const text = `${title} ${textOf(mention)}`;
        mention.hidden = !words.every((word) => text.includes(word));
        count += !mention.hidden;
      }
      group.hidden = !count;
      group.querySelector(".wk-count").textContent = count;
      shown += count;
    }
    const status = Workings.language.say("{shown} of {total}", { shown, total });
    filter.querySelector("[role=status]").textContent = words.length ? status : "";
  });
})();

// On the map of concepts, picks out the lines of the one that is pointed at or has the focus.
for (const map of document.querySelectorAll(".wk-map")) {
  const light = (spot) => {
    for (const line of map.querySelectorAll("path")) {
      line.classList.toggle("wk-lit", line.dataset.ends.split(" ").includes(spot));
    }
  };
  for (const type of ["pointerover", "focusin"]) {
    map.addEventListener(type, ({ target }) => light(target.closest("a")?.dataset.spot));
  }
  for (const type of ["pointerleave", "focusout"]) map.addEventListener(type, () => light());
}
