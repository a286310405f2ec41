import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'nearmiss';

await init();

test('errors print numbers as the crate does natively', () => {
  const printed = [
    '-0.1',
    '-5.0',
    '-1e-7',
    '-0.0001',
    '-1.5e30',
    '-3.4028235e38',
    '-1e-45',
    '-16777216.0',
    'NaN',
  ];
  for (const [value, text] of [
    ...printed.map((each) => [Number(each), each]),
    [-Infinity, '-inf'],
  ]) {
    assert.throws(
      () => new World().step(value),
      ({ message }) => message.includes(` is ${text};`),
      text,
    );
  }
  assert.throws(() => new World({ gravity: [0.1, 2, 1e21] }), /gravity is \[0\.1, 2\.0, 1e21\];/);
});
