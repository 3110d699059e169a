// Rounding and ties: the browser's side of core/rounding.py, which explains them.
// These files are joined into one classic script, and share their parts through `Workings`.
// A whole number past 2⁵³ is a BigInt. A decimal is { units, decimals }: units × 10^−decimals.

Workings.rounding = (() => {
  "use strict";

  const TIE = 1e-14;
  const LOOSE = 1e-12;
  const FAINT = 2e-15;
  const GRAINS = 32;
  const NUDGE = 0.001;
  const SIGNIFICANT = 12;
  const DEFAULT_DIGITS = 3;
  const SAFE = 2 ** 53;

  const isWhole = (value) => typeof value === "bigint" || Number.isSafeInteger(value);
  const isNumber = (value) => typeof value === "bigint" || typeof value === "number";
  const abs = (value) => (value < 0 ? -value : value);
  const narrowed = (whole) => (abs(whole) < SAFE ? Number(whole) : whole);

  /** Read digits with a point and an exponent, each if any. */
  function parsed(text) {
    const [mantissa, power = 0] = text.split("e");
    const [whole, fraction = ""] = mantissa.split(".");
    return { units: BigInt(whole + fraction), decimals: fraction.length - power };
  }

  const floatOf = ({ units, decimals }) => Number(`${units}e${-decimals}`);
  const powerOf = ({ units, decimals }) => String(abs(units)).length - 1 - decimals;

  /** The decimals' units on a common scale, and that scale. */
  function aligned(written) {
    const decimals = written.reduce((most, each) => Math.max(most, each.decimals), 0);
    return [written.map((each) => each.units * 10n ** BigInt(decimals - each.decimals)), decimals];
  }

  function asWritten(value) {
    if (isWhole(value) || typeof value === "boolean") return { units: BigInt(value), decimals: 0 };
    const text = value.toExponential(14);
    return text.includes("000e") || Number(text) === value ? parsed(text) : null;
  }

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

  function grain(value) {
    let unit = 1;
    while (value % unit) unit /= 2;
    return unit;
  }

  const isShort = (value) => isWhole(value) || Number(value).toExponential(14).includes("000e");

  function isNoise(remainder, terms, areWritten) {
    const size = terms.reduce((sum, term) => sum + Math.abs(Number(term)), 0);
    const left = Math.abs(remainder);
    if (left > LOOSE * size || !Number.isFinite(size)) return false;
    if (areWritten) return left <= FAINT * size && left < NUDGE && !terms.every(isShort);
    if (left <= TIE * size) return true;
    return terms.every((term) => !term || (!isShort(term) && left <= GRAINS * grain(term)));
  }

  function decimalSum(written) {
    const [units, decimals] = aligned(written);
    return floatOf({ units: units.reduce((a, b) => a + b, 0n), decimals });
  }

  function exactSum(values) {
    const areWritten = values.every(asWritten);
    const sum = areWritten ? decimalSum(values.map(asWritten)) : fsum(values.map(Number));
    return isNoise(sum, values, areWritten) ? 0 : sum;
  }

  function tied(a, b) {
    if (a <= b && b <= a) return true; // a BigInt is never === a number
    const [x, y] = [Number(a), Number(b)];
    const close = Math.abs(x - y) <= 2 * LOOSE * Math.max(Math.abs(x), Math.abs(y));
    return close && Number.isFinite(x - y) && exactSum([a, -b]) === 0;
  }

  function reaches(value, mark, unit = 1) {
    const isVisible = unit * NUDGE >= Math.abs(value) / SAFE / 10;
    return isVisible && Math.abs(value - mark) <= unit * NUDGE && tied(value, mark);
  }

  /** Python's divmod, for BigInts. */
  function divmod(a, b) {
    const rest = ((a % b) + b) % b;
    return [(a - rest) / b, rest];
  }

  function divided(a, b) {
    if (asWritten(a) && asWritten(b) && b) {
      const [units, decimals] = aligned([a, b].map(asWritten));
      const [quotient, rest] = divmod(...units);
      return [Number(quotient), floatOf({ units: rest, decimals })];
    }
    const [x, y] = [Number(a), Number(b)];
    if (!Number.isFinite(x / y) || !Number.isFinite(y)) return [null, null];
    if (reaches(x / y, Math.round(x / y))) return [Math.round(x / y), 0];
    return [Math.floor(x / y), (x % y) + (x % y && x < 0 !== y < 0 ? y : 0)];
  }

  function asDecimal(value) {
    if (!isWhole(value) && Number(value.toExponential(14)) === value) return asWritten(value);
    const isInteger = isWhole(value) || Number.isInteger(value);
    return isInteger ? { units: BigInt(value), decimals: 0 } : parsed(value.toExponential(100));
  }

  function trusted(value) {
    let digits = asWritten(value);
    if (!digits) {
      let decimals = SIGNIFICANT - 1 - powerOf(asDecimal(value));
      if (abs(value) < SAFE)
        decimals = Math.max(decimals, 0, Math.min(decimals + 2, DEFAULT_DIGITS));
      digits = rounded(value, decimals);
    }
    return normalized(digits);
  }

  function normalized({ units, decimals }) {
    if (!units) return { units, decimals: 0 };
    const zeros = /0*$/.exec(String(units))[0].length;
    return { units: units / 10n ** BigInt(zeros), decimals: decimals - zeros };
  }

  function defaultDecimals(value) {
    const sure = trusted(value);
    const enough = Math.max(DEFAULT_DIGITS, DEFAULT_DIGITS - 1 - powerOf(sure));
    return Math.max(0, Math.min(sure.decimals, enough));
  }

  /** Round half away from zero, to a decimal. */
  function rounded(value, wanted) {
    const decimals = wanted ?? defaultDecimals(value);
    const size = asDecimal(abs(value));
    const scale = 10n ** BigInt(Math.abs(decimals - size.decimals));
    let units = size.units * scale;
    if (decimals < size.decimals) {
      units = size.units / scale;
      const half = floatOf({ units: units * 10n + 5n, decimals: decimals + 1 });
      const unit = floatOf({ units: 1n, decimals });
      const isNudged = !isWhole(value) && reaches(abs(value), half, unit);
      if (isNudged || (size.units % scale) * 2n >= scale) units += 1n;
    }
    return { units: value < 0 ? -units : units, decimals };
  }

  /** Round to significant digits, and keep just that many. */
  function toFigures(value, figures) {
    const { units, decimals } = rounded(value, figures - 1 - powerOf(asDecimal(value)));
    const carried = String(abs(units)).length > figures;
    return carried ? { units: units / 10n, decimals: decimals - 1 } : { units, decimals };
  }

  function roundTo(value, wanted) {
    const result = rounded(value, wanted);
    if (typeof value !== "bigint") return floatOf(result);
    const [[units], decimals] = aligned([result]);
    return narrowed(units / 10n ** BigInt(decimals));
  }

  /** Positions from the largest value down, with ties grouped in input order. */
  function tieGroups(values) {
    const groups = [];
    const larger = (a, b) => (values[b] > values[a]) - (values[b] < values[a]);
    for (const at of [...values.keys()].sort(larger)) {
      if (groups.length && tied(values[groups.at(-1)[0]], values[at])) groups.at(-1).push(at);
      else groups.push([at]);
    }
    return groups.map((group) => group.sort((a, b) => a - b));
  }

  return {
    SAFE,
    FAINT,
    LOOSE,
    abs,
    isWhole,
    isNumber,
    narrowed,
    parsed,
    floatOf,
    powerOf,
    normalized,
    asWritten,
    asDecimal,
    trusted,
    exactSum,
    tied,
    divmod,
    divided,
    rounded,
    toFigures,
    roundTo,
    tieGroups,
  };
})();
