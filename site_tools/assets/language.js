// The course's language: the browser's side of core/language.py.

Workings.language = (() => {
  "use strict";

  const { decimal, group, grouping, percent, ordinal, labels } = {
    decimal: ".",
    group: ",",
    grouping: [3, 3],
    percent: ["", "%"],
    ordinal: "",
    labels: {},
    /* the course's own */
  };

  /** A label's words and the values in its slots, which may be elements or lists of them. */
  const pieces = (label, values = {}) =>
    (labels[label] ?? label)
      .split(/\{(\w+)\}/)
      .flatMap((each, at) => (at % 2 ? values[each] : each));

  const say = (label, values) => pieces(label, values).join("");

  const BETWEEN_GROUPS = new RegExp(`\\B(?=(\\d{${grouping[1]}})*\\d{${grouping[0]}}$)`, "g");

  /** Digits such as 1234.5, with this language's marks. */
  function number(digits, grouped = true) {
    const [whole, ...fraction] = digits.split(".");
    return [grouped ? whole.replace(BETWEEN_GROUPS, group) : whole, ...fraction].join(decimal);
  }

  /** Typed text with the marks of English. A mark that this language lacks stays as it is. */
  function inEnglish(typed) {
    const text = typed.replace(/[\s'’]/g, "").replace(/[−–]/g, "-");
    const marks = { [group]: ",", [decimal]: "." };
    return text.replace(/./g, (each) => marks[each] ?? each);
  }

  const comma = decimal === "," ? "; " : ", ";
  return { decimal, group, percent, ordinal, comma, pieces, say, number, inEnglish };
})();
