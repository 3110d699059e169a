// Rounding, ties and formats: the browser's side of core/rounding.py and content/formats.py.
// These files are joined into one classic script, and share their parts through `Workings`.

window.Workings = {};

Workings.numbers = (() => {
  "use strict";

  const TIE = 1e-12;
  const SIGNIFICANT = 12;
  const DEFAULT_DIGITS = 3;
  const MOST_DECIMALS = 20;

  const PLAIN_SIZES = [1e-9, 1e21];

  const tied = (a, b) =>
    Number.isSafeInteger(a) && Number.isSafeInteger(b)
      ? a === b
      : Math.abs(a - b) <= TIE * Math.max(Math.abs(a), Math.abs(b));

  /** The correctly rounded sum, as Python's math.fsum gives it (Shewchuk's partial sums). */
  function fsum(values) {
    const partials = []; // they do not overlap, and grow in magnitude
    for (let carried of values) {
      let kept = 0;
      for (const partial of partials) {
        const rounded = carried + partial;
        const lost =
          Math.abs(carried) < Math.abs(partial)
            ? carried - (rounded - partial)
            : partial - (rounded - carried);
        if (lost) partials[kept++] = lost;
        carried = rounded;
      }
      partials.length = kept;
      if (carried !== 0) partials.push(carried);
    }
    let sum = partials.pop() ?? 0;
    let lost = 0;
    while (partials.length && !lost) {
      const [before, next] = [sum, partials.pop()];
      sum = before + next;
      lost = next - (sum - before);
    }
    // What looks like an exact half is not one if the remaining partials lean the same way.
    const leans = lost !== 0 && Math.sign(lost) === Math.sign(partials.at(-1));
    return leans && sum + 2 * lost - sum === 2 * lost ? sum + 2 * lost : sum;
  }

  /** Terms that cancel to within a tie give exactly 0. */
  function exactSum(values) {
    const sum = fsum(values);
    const cancelled = values.some((value) => Math.abs(sum) <= TIE * Math.abs(value));
    return cancelled && !values.every(Number.isInteger) ? 0 : sum;
  }

  /** Positions from the largest value down, with ties grouped in input order. */
  function tieGroups(values) {
    const groups = [];
    for (const at of [...values.keys()].sort((a, b) => values[b] - values[a])) {
      if (groups.length && tied(values[groups.at(-1)[0]], values[at])) groups.at(-1).push(at);
      else groups.push([at]);
    }
    return groups.map((group) => group.sort((a, b) => a - b));
  }

  /** Take 12 significant digits, then round half away from zero, to units × 10^−decimals. */
  function decimal(value, wanted) {
    const size = Math.abs(value);
    const written = Number.isSafeInteger(size)
      ? size.toExponential()
      : size.toExponential(SIGNIFICANT - 1);
    const [mantissa, power] = written.split("e");
    const digits = mantissa.replace(".", "").replace(/(.)0*$/, "$1");
    const needed = digits.length - 1 - power;
    const enough = Math.max(DEFAULT_DIGITS, DEFAULT_DIGITS - 1 - power);
    const decimals = wanted ?? Math.max(0, Math.min(needed, enough));
    const scale = 10n ** BigInt(Math.abs(decimals - needed));
    const units =
      decimals < needed ? (BigInt(digits) + scale / 2n) / scale : BigInt(digits) * scale;
    return { units: value < 0 ? -units : units, decimals };
  }

  function roundTo(value, wanted) {
    const { units, decimals } = decimal(value, wanted);
    return Number(`${units}e${-decimals}`);
  }

  function digitsOf(value, wanted, flags) {
    const bare =
      (flags.includes("z") && value === 0) ||
      (flags.includes("w") && roundTo(value, MOST_DECIMALS) === roundTo(value, 0));
    const { units, decimals } = decimal(value, bare ? 0 : wanted);
    const digits = String(units < 0 ? -units : units).padStart(decimals + 1, "0");
    const whole = digits.slice(0, digits.length - decimals);
    const grouped = flags.includes("u") ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ",");
    const text = decimals ? `${grouped}.${digits.slice(-decimals)}` : grouped;
    return units < 0 ? `−${text}` : text;
  }

  function scientific(value, wanted) {
    const size = Number(value.toExponential(SIGNIFICANT - 1).split("e")[1]);
    const { units, decimals } = decimal(value, wanted === null ? null : wanted - size);
    const all = String(units < 0 ? -units : units);
    const digits = wanted === null ? all.replace(/0+$/, "") : all.slice(0, wanted + 1);
    const power = String(all.length - 1 - decimals).replace(/./g, (d) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[d] ?? "⁻");
    return `${units < 0 ? "−" : ""}${digits.replace(/^.(?=.)/, "$&.")} × 10${power}`;
  }

  const BRACKETED = { b: /−|×/, n: /−/, p: /./ }; // by flag
  const bracketed = (text, flags) =>
    [...flags].some((flag) => BRACKETED[flag]?.test(text)) ? `(${text})` : text;

  function numberText(value, style, decimals, flags, { words, ordinals }) {
    if (style === "percent") return `${digitsOf(value * 100, decimals, flags)}%`;
    const unwieldy = Math.abs(value) < PLAIN_SIZES[0] || Math.abs(value) >= PLAIN_SIZES[1];
    if (value && (style === "scientific" || (unwieldy && decimals === null))) {
      return scientific(value, decimals);
    }
    const text = digitsOf(value, decimals, flags);
    if (style === "digits" || style === "scientific" || !/^[\d,]+$/.test(text)) return text;
    const whole = Number(text.replaceAll(",", ""));
    if (style === "words") return words[whole] ?? text;
    const suffix = /1\d$/.test(text) ? "th" : (["th", "st", "nd", "rd"][text.at(-1)] ?? "th");
    return ordinals[whole] ?? text + suffix;
  }

  /** Read a Format's code, "style:decimals:flags". */
  function parseFormat(code) {
    const [style, decimals, flags] = code.split(":");
    return { style, decimals: decimals ? Number(decimals) : null, flags };
  }

  function format(value, code, notation) {
    if (value === null) return "undefined";
    const { style, decimals, flags } = parseFormat(code);
    let text = value;
    if (typeof value === "boolean") text = value ? "yes" : "no";
    else if (typeof value !== "string" && typeof value !== "object") {
      text = bracketed(numberText(value, style, decimals, flags, notation), flags);
    }
    return flags.includes("c") ? text.replace(/^./u, (first) => first.toUpperCase()) : text;
  }

  /** Every digit that can be trusted, with no zeros at the end. */
  function unrounded(value) {
    const clean = Number.isSafeInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT));
    const [mantissa, power] = Math.abs(clean).toExponential().split("e");
    return digitsOf(clean, Math.max(0, mantissa.replace(".", "").length - 1 - power), "");
  }

  return { tied, exactSum, tieGroups, roundTo, parseFormat, format, unrounded };
})();
