// How one value is displayed: the browser's side of content/formats.py.

Workings.numbers = (() => {
  "use strict";

  const { SAFE, abs, isNumber, powerOf, normalized } = Workings.rounding;
  const { asWritten, asDecimal, trusted, rounded, roundTo } = Workings.rounding;
  const PLAIN_SIZES = [1e-9, 1e21];

  function digitsOf(value, wanted, flags) {
    const bare =
      (flags.includes("z") && value === 0) || (flags.includes("w") && trusted(value).decimals <= 0);
    const { units, decimals } = rounded(value, bare ? 0 : wanted);
    const digits = String(units < 0 ? -units : units).padStart(decimals + 1, "0");
    const whole = digits.slice(0, digits.length - decimals);
    const grouped = flags.includes("u") ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ",");
    const text = decimals ? `${grouped}.${digits.slice(-decimals)}` : grouped;
    return units < 0 ? `−${text}` : text;
  }

  function scientific(value, wanted) {
    const unasked = () => (abs(value) >= SAFE ? trusted(value) : normalized(rounded(value, null)));
    const { units, decimals } =
      wanted === null ? unasked() : rounded(value, wanted - powerOf(asDecimal(value)));
    const all = String(abs(units));
    const digits = wanted === null ? all : all.slice(0, wanted + 1);
    const power = String(all.length - 1 - decimals).replace(/./g, (d) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[d] ?? "⁻");
    return `${units < 0 ? "−" : ""}${digits.replace(/^.(?=.)/, "$&.")} × 10${power}`;
  }

  const BRACKETED = { b: /−|×/, n: /−/, p: /./ }; // by flag
  const bracketed = (text, flags) =>
    [...flags].some((flag) => BRACKETED[flag]?.test(text)) ? `(${text})` : text;

  function unwieldy(value) {
    const size = abs(value);
    if (typeof value === "bigint") return false;
    return size < PLAIN_SIZES[0] || size >= PLAIN_SIZES[1] || (size >= SAFE && !asWritten(size));
  }

  function numberText(value, style, decimals, flags, { words, ordinals }) {
    if (style === "percent") {
      return `${digitsOf(value * (typeof value === "bigint" ? 100n : 100), decimals, flags)}%`;
    }
    if (value && (style === "scientific" || (decimals === null && unwieldy(value)))) {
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
    else if (isNumber(value)) {
      text = bracketed(numberText(value, style, decimals, flags, notation), flags);
    }
    return flags.includes("c") ? text.replace(/^./u, (first) => first.toUpperCase()) : text;
  }

  /** Every digit that can be trusted, with no zeros at the end. */
  function unrounded(value) {
    if (abs(value) >= SAFE && unwieldy(value)) return scientific(value, null);
    return digitsOf(value, Math.max(0, trusted(value).decimals), "");
  }

  return { isNumber, roundTo, parseFormat, format, unrounded };
})();
