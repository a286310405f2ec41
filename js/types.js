// The types of the broad phase's API. A test holds them to what the wasm declares.

/**
 * A flat list of numbers. Coordinates are rounded to 32-bit floats.
 * @typedef {Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array | readonly number[]} Numbers
 */

/** @typedef {readonly [x: number, y: number]} Vector */

/** @typedef {readonly [minX: number, minY: number, maxX: number, maxY: number]} Box */

/**
 * Options as they are read back: with every field present.
 * @template T
 * @typedef {{ [Name in keyof T]-?: Exclude<T[Name], undefined> }} Settled
 */

/** @typedef {'brute' | 'bucket-grid' | 'hash-grid' | 'quadtree' | 'auto' | 'sweep' | 'bsp' | 'bvh' | 'hybrid'} Algorithm */

/**
 * @typedef {object} AlgorithmInfo
 * @property {Algorithm} name The value of the `algorithm` option.
 * @property {string} label The name as a person reads it.
 * @property {string} summary One line on how it works.
 * @property {(keyof BroadPhaseOptions)[]} options The options that tune it.
 */

/**
 * None of these changes which pairs are found, only what finding them costs.
 * @typedef {object} BroadPhaseOptions
 * @property {Algorithm} [algorithm] `'auto'` by default.
 * @property {number | null} [cellSize] Grids: the width of a cell. With `null` it is chosen from the boxes.
 * @property {number} [cellAspect] Bucket grid: a cell's height over its width.
 * @property {'infinite' | 'bounded' | 'wrapping'} [extent] Bucket grid: how cells map to memory.
 * @property {Box | null} [bounds] The world of a bounded grid or a tree. Boxes outside are still found.
 * @property {number} [tableSize] Wrapping grid: the cells along each side.
 * @property {'reused' | 'transient' | 'persistent'} [lifetime] Bucket grid: what is kept between updates.
 * @property {'nine' | 'four'} [neighborhood] Hash grid: the cells that a box looks at.
 * @property {number} [leafCapacity] Quadtree and BSP: the boxes that a leaf holds before it splits.
 * @property {boolean} [adaptiveCapacity] Quadtree: takes the leaf capacity from the count of boxes.
 * @property {number} [maxDepth] Quadtree and BSP: the most levels below the root.
 * @property {number} [leafMargin] BVH: how far a box can move, as a share of its size, before the tree must change.
 * @property {number} [threshold] Hybrid: the count below which it uses brute force.
 * @property {Exclude<Algorithm, 'hybrid'>} [above] Hybrid: what it uses from there on.
 * @property {number} [maxPairs] More pairs than this, or hits of a batch, are an error.
 * @property {number} [threads] How many threads to use, once `initThreads` has started them.
 */

/**
 * Two things pair only if each one's category shares a bit with the other's mask.
 * @typedef {object} Group
 * @property {number} [category] What it is: 1 by default.
 * @property {number} [mask] What it meets: everything by default.
 */

/**
 * @typedef {object} BoxOptions
 * @property {number} [count] Takes only the first `count` boxes of a reused array.
 * @property {Numbers | number} [categories] The `Group` category of each box, or one for all.
 * @property {Numbers | number} [masks] The `Group` mask of each box, or one for all.
 */

/**
 * @typedef {object} PairOptions
 * @property {boolean} [sorted] Orders the pairs by `i`, then `j`. Otherwise the order depends on the algorithm.
 */

/** @typedef {'rectangle' | 'circle' | 'point' | 'nearest' | 'ray'} QueryKind */

/**
 * The hits of query `q` are `indices.subarray(offsets[q], offsets[q + 1])`.
 * @typedef {object} Batch
 * @property {Uint32Array<ArrayBuffer>} offsets One more than there are queries.
 * @property {Uint32Array<ArrayBuffer>} indices Indices from a `BroadPhase`, else handles.
 */

/**
 * @typedef {object} RayHit
 * @property {number} index The box's index in a `BroadPhase`, or its handle in a `BoxIndex`.
 * @property {number} distance From the ray's start; 0 if it starts inside.
 */

/**
 * All are counted, none estimated.
 * @typedef {object} BroadPhaseStats
 * @property {number} boxes N.
 * @property {number} possible N(N−1)/2.
 * @property {number} checked Box-against-box comparisons, repeats included.
 * @property {number} entries Insertions of a box in a cell.
 * @property {number} visits Cells or nodes looked at.
 * @property {number} overlapping Pairs reported.
 * @property {number} cells Occupied cells or leaves.
 * @property {number} meanCellLoad Boxes in an occupied cell, on average.
 * @property {number} maxCellLoad Boxes in the fullest cell.
 * @property {number} oversized Boxes too large for the structure, which are handled apart.
 * @property {Vector | null} cellSize The width and height of a cell, if the structure has one size.
 * @property {number} bytes Memory that the broad phase holds.
 * @property {number} buildMs Time to build the structure.
 * @property {number} pairsMs Time to find the pairs.
 * @property {number} broadMs Both together.
 */

/**
 * @typedef {object} Limits
 * @property {number} boxes
 * @property {number} bodies
 * @property {number} colliders
 * @property {number} constraints
 * @property {number} forces
 * @property {number} shapeDepth How deeply the operators of a shape nest.
 * @property {number} shapeParts The shapes and polygon corners in one collider.
 */

/**
 * Why a call was refused.
 * @typedef {'invalid-argument' | 'unknown-handle' | 'limit-exceeded' | 'out-of-memory' | 'freed' | 'not-initialized' | 'load-failed'} ErrorKind
 */

/**
 * What a refused call throws. The message names the value and the fix.
 * @typedef {Error & { kind: ErrorKind }} NearmissError
 */

export {};
