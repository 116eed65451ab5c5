// Format and summarise numbers. NaN stands for a value that is undefined.

const MISSING = "–";
const range = (length) => Array.from({ length }, (_, index) => index);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const whole = (value) => (Number.isFinite(value) ? value.toLocaleString("en-US") : MISSING);
const plainNumber = (value) => String(Number(value.toPrecision(12))).replace("-", "−");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

function decimal(value) {
  if (!Number.isFinite(value)) return MISSING;
  // Below this it is rounding error, as in 1/3 − 5/15.
  if (Math.abs(value) < 1e-12) return "0.000";
  return (Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(3)).replaceAll("-", "−");
}

function meanOver(nodes, valueOf) {
  const values = nodes.map(valueOf).filter((value) => !Number.isNaN(value));
  return sum(values) / values.length;
}

function largestSize(values) {
  return values.reduce((most, value) => (Math.abs(value) > most ? Math.abs(value) : most), 0);
}
