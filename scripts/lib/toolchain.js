// Finds or fetches a Rust toolchain that can build for wasm.
//
// The one on PATH is used if it has all the parts. Missing parts come from rustup. Where that fails
// and micromamba exists, a whole toolchain from conda-forge goes into the cache folder.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, cache, capture, Failure, say } from './shell.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const CONDA_VERSION = '1.96.0';
const CONDA_PREFIX = join(cache, `rust-${CONDA_VERSION}`);
/** Without a route to its server, rustup can wait for ever. */
const RUSTUP_TIMEOUT_MS = 90_000;

/**
 * @typedef {object} Toolchain
 * @property {NodeJS.ProcessEnv} env the environment in which `cargo` and `rustc` are this toolchain's
 * @property {string} sysroot
 * @property {boolean} hasWasmTarget
 * @property {boolean} hasSource whether it has the standard library's source, which threads need
 */

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {Toolchain | undefined}
 */
function examine(env) {
  const sysroot = capture('rustc', ['--print', 'sysroot'], { env });
  if (!sysroot) return undefined;
  return {
    env,
    sysroot,
    hasWasmTarget: existsSync(join(sysroot, 'lib/rustlib', WASM_TARGET, 'lib')),
    hasSource: existsSync(join(sysroot, 'lib/rustlib/src/rust/library/Cargo.lock')),
  };
}

const onPath = () => examine(process.env);

function inCache() {
  const bin = join(CONDA_PREFIX, 'bin');
  if (!existsSync(bin)) return undefined;
  return examine({ ...process.env, PATH: bin + delimiter + process.env.PATH });
}

function throughRustup() {
  const present = onPath();
  if (!present || !capture('rustup', ['--version'])) return undefined;
  const add = (/** @type {string} */ kind, /** @type {string} */ name) => {
    say(`adding ${name} to your Rust toolchain with rustup`);
    const added = attempt('rustup', [kind, 'add', name], { timeout: RUSTUP_TIMEOUT_MS });
    if (!added) say(`rustup could not add ${name}`);
    return added;
  };
  const hasTarget = present.hasWasmTarget || add('target', WASM_TARGET);
  if (hasTarget && !present.hasSource) add('component', 'rust-src');
  return onPath();
}

function throughConda() {
  if (!capture('micromamba', ['--version'])) return undefined;
  say(`installing Rust ${CONDA_VERSION} from conda-forge into ${CONDA_PREFIX}`);
  const parts = ['rust', `rust-std-${WASM_TARGET}`, 'rust-src'];
  const packages = parts.map((part) => `${part}=${CONDA_VERSION}`);
  const options = ['--yes', '--quiet', '--prefix', CONDA_PREFIX, '--channel', 'conda-forge'];
  return attempt('micromamba', ['create', ...options, ...packages]) ? inCache() : undefined;
}

/** @returns {Toolchain} */
function find() {
  for (const source of [onPath, inCache, throughRustup, throughConda]) {
    const candidate = source();
    if (candidate?.hasWasmTarget && candidate.hasSource) return candidate;
  }
  const partial = onPath();
  if (partial?.hasWasmTarget) return partial;
  throw new Failure(
    partial
      ? `Rust has no ${WASM_TARGET} target here; add it with "rustup target add ${WASM_TARGET}", or install micromamba`
      : 'building needs Rust; install it with rustup, or install micromamba',
  );
}

/** @type {Toolchain | undefined} */
let found;

/** The toolchain that all scripts use. The first call may install it. */
export function toolchain() {
  return (found ??= find());
}
