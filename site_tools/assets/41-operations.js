// What each operation does to plain values, as in core/operations.py. Undefined is null.

Workings.operations = (() => {
  "use strict";

  const { tied, exactSum, tieGroups, roundTo } = Workings.numbers;

  function logarithm([x, base = Math.E]) {
    if (base === 10) return Math.log10(x);
    if (base === 2) return Math.log2(x);
    return base > 0 ? Math.log(x) / Math.log(base) : null;
  }

  const listed = (words) =>
    [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

  const equal = (a, b) => (typeof a === "string" || typeof b === "string" ? a === b : tied(a, b));

  function place([order, label]) {
    const before = order.findIndex((group) => group.includes(label));
    return 1 + order.slice(0, before).flat().length;
  }

  function top([order, count]) {
    const kept = [];
    for (const group of order) {
      const room = Math.trunc(count) - kept.length;
      kept.push(...group.slice(0, room));
      if (group.length >= room) {
        const cut = room ? listed(group.slice(room)) : "";
        return kept.join(", ") + (cut && ` (the cut falls inside a tie with ${cut})`);
      }
    }
    return kept.join(", ");
  }

  function ranking(labelsThenValues) {
    const groups = tieGroups(labelsThenValues.slice(labelsThenValues.length / 2));
    return groups.map((group) => group.map((at) => labelsThenValues[at]));
  }

  const settledBy = (decisive) => (truths) => {
    if (truths.includes(decisive)) return decisive;
    return truths.includes(null) ? null : !decisive;
  };

  const where = ([truth, yes, no]) => (truth === null ? null : truth ? yes : no);

  const OPERATIONS = {
    add: exactSum,
    sub: ([a, b]) => exactSum([a, -b]),
    mul: ([a, b]) => a * b,
    div: ([a, b]) => a / b,
    pow: ([a, b]) => a ** b,
    floor: ([a, b]) => Math.floor(a / b),
    mod: ([a, b]) => (a % b) + (a % b && a < 0 !== b < 0 ? b : 0),
    int: ([a]) => Math.trunc(a),
    neg: ([a]) => -a,
    abs: ([a]) => Math.abs(a),
    log: logarithm,
    exp: ([a]) => Math.exp(a),
    sqrt: ([a]) => Math.sqrt(a),
    sin: ([a]) => Math.sin(a),
    cos: ([a]) => Math.cos(a),
    sum: exactSum,
    max: (values) => values.reduce((a, b) => Math.max(a, b)),
    min: (values) => values.reduce((a, b) => Math.min(a, b)),
    round: ([a, decimals]) => roundTo(a, decimals && Math.trunc(decimals)),
    count: (truths) => truths.reduce((sum, truth) => sum + truth, 0),
    eq: ([a, b]) => equal(a, b),
    ne: ([a, b]) => !equal(a, b),
    lt: ([a, b]) => a < b && !equal(a, b),
    le: ([a, b]) => a < b || equal(a, b),
    gt: ([a, b]) => a > b && !equal(a, b),
    ge: ([a, b]) => a > b || equal(a, b),
    holds: ([value]) => Boolean(value),
    not: ([truth]) => !truth,
    and: settledBy(false),
    or: settledBy(true),
    where,
    only_if: ([truth, term]) => where([truth, term, 0]),
    phrase: (words) => words.filter(Boolean).join(" "),
    ranking,
    place,
    at: ([order, position]) => order.flat().at(Math.trunc(position) - 1),
    first: ([order]) => listed(order[0]),
    last: ([order]) => listed(order.at(-1)),
    order: ([order]) => order.map((group) => group.join(" = ")).join(", "),
    top,
  };
  const GUARDS = ["holds", "and", "or", "where", "only_if"];

  function evaluate(operation, values) {
    if (values.includes(null) && !GUARDS.includes(operation)) return null;
    const result = OPERATIONS[operation](values) ?? null;
    return typeof result === "number" && !Number.isFinite(result) ? null : result;
  }

  return { OPERATIONS, GUARDS, evaluate };
})();
