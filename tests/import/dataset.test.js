import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDataset } from '../../js/import/dataset.js';

const idsOf = ({ boxes, idOf }) => Array.from({ length: boxes.length / 4 }, (_, i) => idOf(i));

test('a recording is put in frame order, and each object keeps its place', () => {
  const dataset = readDataset('frame,id,x,y\n10,b,4,0\n2,a,1,0\n10,a,3,0\n2,b,2,0');
  assert.deepEqual(dataset.frameNumbers, [2, 10]);
  assert.deepEqual([...dataset.starts], [0, 2, 4]);
  assert.deepEqual(idsOf(dataset), ['a', 'b', 'a', 'b']);
  assert.deepEqual([...dataset.boxes.filter((_, i) => i % 4 === 0)], [1, 2, 3, 4]);
});

test('a static box comes first and once, however many frames repeat it', () => {
  const dataset = readDataset(
    'frame,id,x,y,static\n0,a,1,0,no\n0,wall,9,9,yes\n1,a,2,0,no\n1,wall,9,9,yes',
  );
  assert.deepEqual(idsOf(dataset), ['wall', 'a', 'a']);
  assert.deepEqual([...dataset.starts], [1, 2, 3]);
  assert.match(dataset.notes.join(), /count once: 1/);
});

test('category and mask become groups', () => {
  const { groups } = readDataset('x,y,category,mask\n0,0,1,-1\n0,0,0x2,0b1');
  assert.deepEqual([...groups], [1, 0xffffffff, 2, 1]);
});

test('ids stay as written, and a row without one goes by its number', () => {
  assert.deepEqual(idsOf(readDataset('id,x,y\n007,0,0\n=1+1,0,0\n,0,0')), ['007', '=1+1', 'row 4']);
});

test('an id used twice in a frame is reported', () => {
  assert.match(readDataset('id,x,y\na,0,0\nb,1,1\na,2,2').warnings[0], /Rows 2 and 4 share/);
});
