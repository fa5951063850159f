import { expect, test } from 'vitest';
import { opening, showing } from './framing';

const size = { width: 800, height: 500 };
const view = { x: 20, y: 30, zoom: 1 };
const flowOf = (width) => ({ x: 0, y: 0, width, height: 200 });
const endOf = (width) => ({ x: width - 100, y: 0, width: 100, height: 100 });

test('a view that holds the flow stays', () => {
  expect(showing(endOf(700), flowOf(700), size, view)).toBe(view);
});

test('a flow that has grown a little is shown whole', () => {
  expect(showing(endOf(960), flowOf(960), size, view)).toMatchObject({ x: 16, zoom: 0.8 });
});

test('a flow that nearly fits opens whole, and a long one on its source at full size', () => {
  const source = { x: 0, y: 0, width: 100, height: 100 };
  expect(opening(flowOf(960), source, size)).toMatchObject({ x: 16, zoom: 0.8 });
  expect(opening(flowOf(5000), source, size)).toMatchObject({ x: 16, zoom: 1 });
  expect(opening(flowOf(5000), { ...source, x: 3000 }, size)).toMatchObject({ x: 16 - 3000, zoom: 1 });
});

test('a long flow keeps its zoom, and pans to the new node', () => {
  expect(showing(endOf(5000), flowOf(5000), size, view)).toEqual({ x: -4216, y: 30, zoom: 1 });
});

test.each([440, 465, 600, 5000])('the last node of a flow that is %i high comes into view', (height) => {
  const last = { x: 0, y: height - 100, width: 100, height: 100 };
  const { y, zoom } = showing(last, { ...flowOf(700), height }, size, view);
  expect(y + height * zoom).toBeLessThanOrEqual(size.height);
});
