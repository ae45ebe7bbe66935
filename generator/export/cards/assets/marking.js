// Reading and marking a typed number. Values are exact fractions, so that bounds are included.

const ratio = (top, bottom = 1) => ({ top: BigInt(top), bottom: BigInt(bottom) });
const times = (a, b) => ratio(a.top * b.top, a.bottom * b.bottom);
const minus = (a, b) => ratio(a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom);
const atMost = (a, b) => minus(a, b).top <= 0;
const distance = (a, b) => (atMost(b, a) ? minus(a, b) : minus(b, a));
const tenTo = (n) => (n < 0 ? ratio(1, "1" + "0".repeat(-n)) : ratio("1" + "0".repeat(n)));

const UNREADABLE = { problem: "{{mark.unreadable}}" };

// One number, as {value, places}; or {problem}.
function readDecimal(text) {
  const match = /^([+-]?) ?([\d., ]*\d[.,]?|\d)(?:e([+-]?\d{1,3}))?$/i.exec(text.trim());
  if (!match) return UNREADABLE;
  let [, sign, digits, exponent] = match;
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [whole, decimal] = ["", "."].map((mark) => digits.replace(",", mark));
    return { problem: `{{mark.ambiguous, typed=digits, whole=whole, decimal=decimal}}` };
  }
  if (!/^\d*[.,]?\d*$/.test(digits)) {
    const grouped = /^([1-9]\d{0,2}([., ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/.exec(digits);
    if (!grouped) return UNREADABLE;
    digits = grouped[1].replace(/\D/g, "") + (grouped[3] || "");
  }
  const [whole, decimals = ""] = digits.split(/[.,]/);
  const places = decimals.length - Number(exponent || 0);
  return { value: times(ratio(sign + whole + decimals), tenTo(-places)), places };
}

// A decimal, a fraction or a percentage, as {value, places, isPercent}; or {problem}.
function readEntry(entry) {
  const text = entry
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[\u2044\u2215\u00f7]/g, "/")
    .replace(/\s+/g, " ")
    .replace(/^ ?[=\u2248]/, "")
    .trim();
  const isPercent = text.endsWith("%");
  const terms = (isPercent ? text.slice(0, -1) : text).split("/").map(readDecimal);
  if (terms.length > 2) return UNREADABLE;
  const unread = terms.find((term) => term.problem);
  if (unread) return unread;

  let { value, places } = terms[0];
  if (terms.length === 2) {
    const { top, bottom } = terms[1].value;
    if (!top) return { problem: "{{mark.zero_divisor}}" };
    value = times(value, top < 0 ? ratio(-bottom, -top) : ratio(bottom, top));
    places = Infinity;
  }
  if (!isPercent) return { value, places, isPercent };
  return { value: times(value, tenTo(-2)), places: places + 2, isPercent };
}

// One of our own numbers, which is always plain digits with a point.
function readShown(text) {
  const [whole, decimals = ""] = text.split(".");
  const places = decimals.length;
  return { value: times(ratio(whole + decimals), tenTo(-places)), places };
}

function isWithin(value, bounds) {
  const [low, high] = bounds.map((bound) => readShown(bound).value);
  return atMost(low, value) && atMost(value, high);
}

// The index of the mistake that this value is, as shown or else to more places; or -1.
function blame(value, mistakes, unrounded) {
  const asShown = mistakes.findIndex((shown) => isWithin(value, [shown, shown]));
  return asShown >= 0 ? asShown : unrounded.findIndex((ends) => ends && isWithin(value, ends));
}

// Gives {verdict: "right" | "wrong" | "unread"}, with a note or a mistake's index if there is one.
// Where the key is in percent, an entry is too, with or without its sign.
function markNumber(entry, { accept, shown, isProbability, inPercent, mistakes, unrounded = [] }) {
  let { value, places, isPercent, problem } = readEntry(entry);
  if (problem) return { verdict: "unread", note: problem };
  if (inPercent && isPercent) [value, places] = [times(value, tenTo(2)), places - 2];
  const acceptsTimesTenTo = (power) => isWithin(times(value, tenTo(power)), accept);
  if (acceptsTimesTenTo(0)) return { verdict: "right" };

  const mistake = blame(value, mistakes, unrounded);
  if (mistake >= 0) return { verdict: "wrong", mistake };
  if (inPercent && !isPercent && acceptsTimesTenTo(2)) {
    return { verdict: "unread", note: "{{mark.is_a_proportion}}" };
  }
  if (!inPercent && isPercent && !isProbability && acceptsTimesTenTo(2)) {
    return { verdict: "unread", note: "{{mark.needless_sign}}" };
  }
  if (isProbability && !isWithin(value, ["0", inPercent ? "100" : "1"])) {
    if (!inPercent && !isPercent && acceptsTimesTenTo(-2)) {
      return { verdict: "unread", note: "{{mark.missing_sign}}" };
    }
    const most = inPercent ? "100%" : "1";
    return { verdict: "wrong", note: `{{mark.impossible, most=most}}` };
  }
  const answer = readShown(shown);
  if (value.top && places > 0 && places < answer.places) {
    if (atMost(distance(value, answer.value), times(ratio(1, 2), tenTo(-places)))) {
      return { verdict: "wrong", note: `{{mark.too_few_places, places=answer.places}}` };
    }
  }
  return { verdict: "wrong" };
}
