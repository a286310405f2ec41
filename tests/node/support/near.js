import assert from 'node:assert/strict';

export function assertNear(actual, expected, tolerance = 0.02) {
  const isNear = (value, i) => Math.abs(value - expected[i]) <= tolerance;
  assert.ok(actual.length === expected.length && actual.every(isNear), `${actual} vs ${expected}`);
}
