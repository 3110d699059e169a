// Edits travel in the query string, as set.<key>=<number>, from page to page and in shared links.

(() => {
  "use strict";

  const { tree, root } = Workings;
  const PREFIX = "set.";
  const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;
  const PAUSE = 200; // ms; browsers refuse to rewrite the address as often as a slider moves

  function withEdits(address) {
    const url = new URL(address);
    const others = [...url.searchParams].filter(([name]) => !name.startsWith(PREFIX));
    const edits = [...tree.edits].map(([key, value]) => [PREFIX + key, value]);
    url.search = new URLSearchParams([...others, ...edits]);
    return url.href;
  }

  // A link is rewritten just before it is used, which also covers the results of a search.
  const written = new WeakMap();

  function prepare({ target }) {
    const link = target.closest?.("a[href]:not([download])");
    if (!link || (!tree.edits.size && !written.has(link))) return;
    const address = written.get(link) ?? link.getAttribute("href");
    const url = new URL(address, location.href);
    const isPage = url.href.startsWith(root) && /(\/|\.html)$/.test(url.pathname);
    if (!isPage || address.startsWith("#")) return;
    if (!written.has(link) && url.search.includes(PREFIX)) return; // it sets an example itself
    written.set(link, address);
    link.href = withEdits(url);
  }

  for (const event of ["pointerdown", "focusin", "click"]) {
    Workings.listen(document, event, prepare, { capture: true });
  }

  const { pathname } = location;
  let timer;
  function rewriteAddress() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // The address changes before Material has fetched the next page.
      if (location.pathname !== pathname) return;
      history.replaceState(history.state, "", withEdits(location));
    }, PAUSE);
  }
  tree.onUpdate(rewriteAddress);
  Workings.onLeave(() => clearTimeout(timer));
  // Going back to an earlier heading of this page would bring back the address that it had then.
  Workings.listen(window, "popstate", () => timer && rewriteAddress());

  const given = [...new URLSearchParams(location.search)].filter(([name]) =>
    name.startsWith(PREFIX),
  );
  for (const [name, text] of given) {
    if (NUMBER.test(text)) tree.set(name.slice(PREFIX.length), Number(text));
  }
  if (given.length) tree.update();
})();
