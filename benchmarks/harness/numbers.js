// Counting, choosing and summing up.

export const range = (count) => [...Array(count).keys()];

export const pick = (items) => items[Math.floor(Math.random() * items.length)];

export const sum = (items, value = Number) =>
  items.reduce((total, item) => total + Number(value(item)), 0);

export function percentile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
}

export const median = (values) => percentile(values, 0.5);
