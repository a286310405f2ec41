// The grid that a game programmer would write by hand, tuned: a counting sort into cells as wide
// as the largest item, sorted copies in typed arrays that are reused, and half a stencil.
//
//   ┌───┬───┬───┐
//   │ 2 │ 2 │ 2 │   An item is compared with two contiguous runs: 1, the rest of its cell
//   ├───┼───┼───┤   and the next cell; 2, three cells of the next row.
//   │   │ 1 │ 1 │
//   └───┴───┴───┘
//
// It is told the bounds and the size, as a game knows them, and it checks nothing. It stores a pair
// without a branch, which would often be mispredicted.

export class Grid {
  /**
   * @param {number} count of items
   * @param {number} low the least coordinate of an item's first two numbers
   * @param {number} high the greatest
   * @param {number} size of a cell
   */
  constructor(count, low, high, size) {
    this.count = count;
    this.low = low;
    this.high = high;
    this.size = size;
    // An empty column on each side, and an empty row above.
    this.columns = Math.floor((high - low) / size) + 4;
    /** Where each cell starts in the sorted order. */
    this.starts = new Int32Array(this.columns * this.columns + 1);
    this.cellOfItem = new Int32Array(count);
    /** In sorted order: each item's cell, its index, and its numbers. */
    this.cells = new Int32Array(count);
    this.ids = new Int32Array(count);
    this.sorted = new Float32Array(4 * count);
  }

  /**
   * @param {Float32Array} items
   * @param {3 | 4} stride with 3, only `x, y` are copied
   */
  sort(items, stride) {
    const { count, low, columns, starts, cellOfItem, cells, ids, sorted } = this;
    const scale = 1 / this.size;
    starts.fill(0);
    for (let item = 0, at = 0; item < count; item++, at += stride) {
      const row = ((items[at + 1] - low) * scale) | 0;
      const cell = row * columns + (((items[at] - low) * scale) | 0) + 1;
      cellOfItem[item] = cell;
      starts[cell]++;
    }
    for (let cell = 0, total = 0; cell < starts.length; cell++) {
      starts[cell] = total = (total + starts[cell]) | 0;
    }
    for (let item = 0, at = 0; item < count; item++, at += stride) {
      const cell = cellOfItem[item];
      const place = --starts[cell];
      cells[place] = cell;
      ids[place] = item;
      if (stride === 3) {
        sorted[2 * place] = items[at];
        sorted[2 * place + 1] = items[at + 1];
      } else {
        sorted[4 * place] = items[at];
        sorted[4 * place + 1] = items[at + 1];
        sorted[4 * place + 2] = items[at + 2];
        sorted[4 * place + 3] = items[at + 3];
      }
    }
  }

  /**
   * The pairs of circles that are one cell wide. Returns how many numbers it wrote.
   * @param {Float32Array} circles
   * @param {Uint32Array} out
   */
  circlePairs(circles, out) {
    this.sort(circles, 3);
    const { count, columns, starts, cells, ids, sorted } = this;
    const reach = this.size * this.size;
    let length = 0;
    for (let own = 0; own < count; own++) {
      const x = sorted[2 * own];
      const y = sorted[2 * own + 1];
      const id = ids[own];
      const cell = cells[own];
      for (let other = own + 1, end = starts[cell + 2]; other < end; other++) {
        const dx = sorted[2 * other] - x;
        const dy = sorted[2 * other + 1] - y;
        out[length] = id;
        out[length + 1] = ids[other];
        length += +(dx * dx + dy * dy <= reach) << 1;
      }
      const above = cell + columns;
      for (let other = starts[above - 1], end = starts[above + 2]; other < end; other++) {
        const dx = sorted[2 * other] - x;
        const dy = sorted[2 * other + 1] - y;
        out[length] = id;
        out[length + 1] = ids[other];
        length += +(dx * dx + dy * dy <= reach) << 1;
      }
    }
    return length;
  }

  /**
   * The pairs of boxes that are no larger than a cell. Returns how many numbers it wrote.
   * @param {Float32Array} boxes
   * @param {Uint32Array} out
   */
  boxPairs(boxes, out) {
    this.sort(boxes, 4);
    const { count, columns, starts, cells, ids, sorted } = this;
    let length = 0;
    for (let own = 0; own < count; own++) {
      const minX = sorted[4 * own];
      const minY = sorted[4 * own + 1];
      const maxX = sorted[4 * own + 2];
      const maxY = sorted[4 * own + 3];
      const id = ids[own];
      const cell = cells[own];
      for (let other = own + 1, end = starts[cell + 2]; other < end; other++) {
        const alongX = +(sorted[4 * other] <= maxX) & +(minX <= sorted[4 * other + 2]);
        const alongY = +(sorted[4 * other + 1] <= maxY) & +(minY <= sorted[4 * other + 3]);
        out[length] = id;
        out[length + 1] = ids[other];
        length += (alongX & alongY) << 1;
      }
      const above = cell + columns;
      for (let other = starts[above - 1], end = starts[above + 2]; other < end; other++) {
        const alongX = +(sorted[4 * other] <= maxX) & +(minX <= sorted[4 * other + 2]);
        out[length] = id;
        out[length + 1] = ids[other];
        length += (alongX & +(sorted[4 * other + 1] <= maxY)) << 1;
      }
    }
    return length;
  }
}
