// Runs the other scripts for each page. With navigation.instant, Material swaps one page for the
// next without loading them again, so what they leave outside the page has to go with it.

window.Workings = (() => {
  "use strict";

  const root = new URL("../..", document.currentScript.src).href;
  let visit;

  /** Call a function when the reader leaves this page. */
  const onLeave = (action) => visit.signal.addEventListener("abort", action);

  /** Listen to the window or the document for as long as this page is shown. */
  function listen(target, type, listener, options) {
    target.addEventListener(type, listener, { ...options, signal: visit.signal });
  }

  /** Put an element at the end of the body, likewise. */
  function attach(element) {
    document.body.append(element);
    onLeave(() => element.remove());
  }

  function start(scripts) {
    let shown;
    function run() {
      const page = document.querySelector("[data-md-component=container]");
      if (page === shown) return;
      shown = page;
      visit?.abort();
      visit = new AbortController();
      scripts();
    }
    run();
    window.document$?.subscribe(run);
  }

  return { root, onLeave, listen, attach, start };
})();
