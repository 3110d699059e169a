// How one value is displayed: the browser's side of content/formats.py.

Workings.numbers = (() => {
  "use strict";

  const { SAFE, abs, isNumber, powerOf, normalized } = Workings.rounding;
  const { asWritten, trusted, rounded, roundTo, toFigures, floatOf, tied } = Workings.rounding;
  const { say, number, group, percent, ordinal } = Workings.language;
  const PLAIN_SIZES = [1e-9, 1e21];
  const PLAIN_POWERS = [-4, 6];

  function digitsOf(value, wanted, flags) {
    const bare =
      (flags.includes("z") && value === 0) || (flags.includes("w") && trusted(value).decimals <= 0);
    return plain(rounded(value, bare ? 0 : wanted), flags);
  }

  function plain({ units, decimals }, flags) {
    if (decimals < 0) return plain({ units: units * 10n ** BigInt(-decimals), decimals: 0 }, flags);
    const digits = String(units < 0 ? -units : units).padStart(decimals + 1, "0");
    const whole = digits.slice(0, digits.length - decimals);
    const fraction = decimals ? `.${digits.slice(-decimals)}` : "";
    const text = number(whole + fraction, !flags.includes("u"));
    return units < 0 ? `−${text}` : text;
  }

  function scientific(value, wanted) {
    const unasked = () => (abs(value) >= SAFE ? trusted(value) : normalized(rounded(value, null)));
    return withPower(wanted === null ? unasked() : toFigures(value, wanted + 1));
  }

  function withPower(decimal) {
    const digits = number(String(abs(decimal.units)).replace(/^.(?=.)/, "$&."));
    const power = String(powerOf(decimal)).replace(/./g, (d) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[d] ?? "⁻");
    return `${decimal.units < 0 ? "−" : ""}${digits} × 10${power}`;
  }

  function significant(value, figures, flags) {
    if (!value) return "0";
    let decimal = toFigures(value, figures);
    const [short, sure] = [normalized(decimal), trusted(value)];
    if (flags.includes("w") && short.units === sure.units && short.decimals === sure.decimals) {
      decimal = short;
    }
    const [[low, high], power] = [PLAIN_POWERS, powerOf(decimal)];
    const isPlain = low <= power && (power < high || decimal.decimals >= 0);
    return isPlain ? plain(decimal, flags) : withPower(decimal);
  }

  function probability(value, decimals, flags) {
    const least = floatOf({ units: 1n, decimals });
    let [sign, shown] = [flags.includes("e") ? "= " : "", value];
    if (value < least && !tied(value, least)) [sign, shown] = ["< ", least];
    else if (1 - least < value && value < 1 && !tied(value, 1) && !tied(value, 1 - least)) {
      [sign, shown] = ["> ", 1 - least];
    }
    const text = (flags.includes("v") ? "p " : "") + sign + digitsOf(shown, decimals, flags);
    return text.replaceAll(" ", "\u00a0");
  }

  const BRACKETED = { b: /−|×/, n: /−/, p: /./ }; // by flag
  function bracketed(text, flags, suffix) {
    const needs = (flag) => BRACKETED[flag]?.test(text) || (flag === "b" && suffix);
    return [...flags].some(needs) ? `(${text}${suffix})` : text + suffix;
  }

  function unwieldy(value) {
    const size = abs(value);
    if (typeof value === "bigint") return false;
    return size < PLAIN_SIZES[0] || size >= PLAIN_SIZES[1] || (size >= SAFE && !asWritten(size));
  }

  function numberText(value, style, decimals, flags, { words, ordinals }) {
    if (style === "percent") {
      const text = digitsOf(value * (typeof value === "bigint" ? 100n : 100), decimals, flags);
      return text.replace(/[^−]+/, (size) => percent.join(size));
    }
    if (style === "significant") return significant(value, decimals, flags);
    if (value && (style === "scientific" || (decimals === null && unwieldy(value)))) {
      return scientific(value, decimals);
    }
    const text = digitsOf(value, decimals, flags);
    const bare = text.replaceAll(group, "");
    if (style === "digits" || style === "scientific" || !/^\d+$/.test(bare)) return text;
    const whole = Number(bare);
    if (style === "words") return words[whole] || text;
    const suffix = /1\d$/.test(text) ? "th" : (["th", "st", "nd", "rd"][text.at(-1)] ?? "th");
    return ordinals[whole] || (ordinal ? ordinal.replaceAll("{number}", text) : text + suffix);
  }

  /** Read a Format's code, "style:decimals:flags" and, if it has a unit, ":suffix". */
  function parseFormat(code) {
    const [style, decimals, flags, ...rest] = code.split(":");
    return { style, decimals: decimals ? Number(decimals) : null, flags, suffix: rest.join(":") };
  }

  function format(value, code, notation) {
    if (value === null) return say("undefined");
    const { style, decimals, flags, suffix } = parseFormat(code);
    let text = value;
    if (typeof value === "boolean") text = value ? say("yes") : say("no");
    else if (isNumber(value) && style === "pvalue") text = probability(value, decimals, flags);
    else if (isNumber(value)) {
      text = bracketed(numberText(value, style, decimals, flags, notation), flags, suffix);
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
