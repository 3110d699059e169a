// What the theme leaves out for keyboards and screen readers.

(() => {
  "use strict";

  const search = document.querySelector(".md-search");
  search?.setAttribute("aria-label", search.querySelector("input").ariaLabel);

  const menu = document.querySelector('.md-header [for="__drawer"]');
  menu?.setAttribute("tabindex", 0);
  menu?.setAttribute("title", document.querySelector(".md-nav--primary")?.ariaLabel ?? "");

  // Whatever scrolls sideways by itself is a tab stop, but only while it does scroll.
  const SCROLLERS = ".wk-scroll, .wk-display, .md-typeset__scrollwrap, .md-typeset pre > code";

  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const scrolls = target.scrollWidth > target.clientWidth;
      const hasStop = target.querySelector("[tabindex], a[href], input");
      if (scrolls && !hasStop) target.setAttribute("tabindex", 0);
      else target.removeAttribute("tabindex");
    }
  });

  function observe() {
    for (const element of Workings.all(SCROLLERS)) observer.observe(element);
  }

  // By then the theme has wrapped the hand-written tables.
  if (document.readyState === "complete") requestAnimationFrame(observe);
  else Workings.listen(window, "load", observe);
  Workings.onLeave(() => observer.disconnect());
})();
