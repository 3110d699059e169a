// Printing: the button, and the solutions in browsers whose stylesheets cannot unfold them.

(() => {
  "use strict";

  const choice = document.querySelector(".wk-print");
  if (!choice) return;

  let unfolded = [];
  choice.querySelector("button").addEventListener("click", () => print());
  Workings.listen(window, "beforeprint", () => {
    unfolded = [...document.querySelectorAll(".wk-solution:not([open])")];
    for (const solution of unfolded) solution.open = true;
  });
  Workings.listen(window, "afterprint", () => {
    for (const solution of unfolded) solution.open = false;
  });
})();
