// The three wasm builds. Each is made in the cache folder, named by the fingerprint of its inputs,
// and copied to dist/, so the same source is compiled once however many clones there are.

import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fingerprint } from './fingerprint.js';
import { packageCommand } from './packages.js';
import { cache, Failure, root, run, say } from './shell.js';
import { toolchain, WASM_TARGET } from './toolchain.js';

const SIMD = '-Ctarget-feature=+simd128';
/** The first kilobyte is the far end of a 1 MB stack. Knowing that, wasm-opt folds offsets into loads. */
const OPTIMISE = ['-O3', '--low-memory-unused'];
const SHARED_MEMORY = [
  '--shared-memory',
  '--import-memory',
  '--max-memory=2147483648',
  ...['__heap_base', '__wasm_init_tls', '__tls_size', '__tls_align', '__tls_base'].map(
    (symbol) => `--export=${symbol}`,
  ),
];

export const VARIANTS = {
  core: { features: 'wasm', flags: [SIMD], threads: false },
  lab: { features: 'wasm,lab', flags: [SIMD], threads: false },
  threads: {
    features: 'wasm-threads,lab',
    flags: [`${SIMD},+atomics,+bulk-memory`, ...SHARED_MEMORY.map((arg) => `-Clink-arg=${arg}`)],
    threads: true,
  },
};

/** @typedef {keyof typeof VARIANTS} Variant */

export const ALL_VARIANTS = /** @type {Variant[]} */ (Object.keys(VARIANTS));
const INPUTS = ['src', 'Cargo.toml', 'Cargo.lock', 'scripts/bindgen', 'scripts/lib/wasm.js'];
const BUILDS_KEPT = 24;
const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');

/**
 * Brings dist/<variant> up to date. If the threaded build can't be made, a stand-in takes its
 * place, and the page runs on one thread.
 * @param {Variant[]} variants
 * @param {{ quick?: boolean }} [options] `quick` trades speed and size for build time
 */
export function buildWasm(variants, { quick = false } = {}) {
  for (const variant of variants) {
    try {
      update(variant, quick);
    } catch (error) {
      if (!(error instanceof Failure && VARIANTS[variant].threads)) throw error;
      say(`${error.message}\nThe threaded build is left out: the page will run on one thread.`);
      leaveOutThreads();
    }
  }
  if (!fs.existsSync(join(root, 'dist/threads'))) leaveOutThreads();
}

/**
 * @param {Variant} variant
 * @param {boolean} quick
 */
function update(variant, quick) {
  const name = `${variant}-${fingerprint(INPUTS, { quick })}`;
  const output = join(root, 'dist', variant);
  const stamp = join(output, '.fingerprint');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === name) return;

  const cached = join(cache, 'wasm', name);
  if (!fs.existsSync(cached)) {
    publish(cached, (folder) => compile(variant, quick, folder));
    forgetOldBuilds();
  }
  fs.rmSync(output, { recursive: true, force: true });
  fs.cpSync(cached, output, { recursive: true });
  fs.writeFileSync(stamp, name);
  const gzipped = gzipSync(fs.readFileSync(join(output, 'nearmiss_bg.wasm'))).length;
  say(`dist/${variant} is ready: ${Math.ceil(gzipped / 1000)} KB of wasm, gzipped`);
}

/**
 * @param {Variant} variant
 * @param {boolean} quick
 * @param {string} output
 */
function compile(variant, quick, output) {
  const { features, flags, threads } = VARIANTS[variant];
  const { env, sysroot, hasSource } = toolchain();
  if (threads && !hasSource) throw new Failure('threads need the rust-src component');
  const bindgen = bindgenHelper();

  say(`compiling the ${variant} wasm build`);
  const profile = quick ? 'quick' : 'release';
  // Builds with different flags would evict each other's dependencies from one folder.
  const target = join(targetFolder, threads ? 'wasm-threads' : 'wasm');
  // Panic messages hold source paths, which must not tell where the package was built.
  const remapped = [env.CARGO_HOME ?? join(homedir(), '.cargo'), sysroot].map(
    (path) => `--remap-path-prefix=${path}=`,
  );
  const args = ['rustc', '--lib', '--crate-type=cdylib', `--features=${features}`];
  args.push(`--profile=${profile}`, `--target=${WASM_TARGET}`, `--target-dir=${target}`);
  // The standard library ships without atomics, and rebuilding it is not yet a stable option.
  if (threads) args.push('-Zbuild-std=panic_abort,std');
  run('cargo', args, {
    env: {
      ...env,
      ...(threads && { RUSTC_BOOTSTRAP: '1' }),
      CARGO_ENCODED_RUSTFLAGS: [...flags, ...remapped].join('\x1f'),
    },
  });
  const compiled = join(target, WASM_TARGET, profile, 'nearmiss.wasm');
  run(bindgen, [compiled, output, ...(quick ? ['--keep-names'] : [])]);
  if (threads) handOverThePool(output);
  if (quick) return;
  const wasm = join(output, 'nearmiss_bg.wasm');
  run(process.execPath, packageCommand('binaryen', 'wasm-opt', [...OPTIMISE, wasm, '-o', wasm]));
}

/** The path of the bindgen helper, compiled once for each version of wasm-bindgen. */
function bindgenHelper() {
  const lock = fs.readFileSync(join(root, 'Cargo.lock'), 'utf8');
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1];
  const folder = join(cache, `bindgen-${version}-${fingerprint(['scripts/bindgen'])}`);
  const name = `nearmiss-bindgen${process.platform === 'win32' ? '.exe' : ''}`;
  if (!fs.existsSync(folder)) {
    say('compiling the bindgen helper, once');
    const target = join(cache, 'bindgen-target');
    const args = ['build', '--package=nearmiss-bindgen', '--profile=helper'];
    run('cargo', [...args, `--target-dir=${target}`], { env: toolchain().env });
    publish(folder, (draft) => fs.copyFileSync(join(target, 'helper', name), join(draft, name)));
  }
  return join(folder, name);
}

/**
 * wasm-bindgen-rayon starts its workers in a way that needs a bundler, fails in Node and waits for
 * ever if one does not load. This makes `initThreadPool` leave that job to js/runtime/pool.js.
 * @param {string} output
 */
function handOverThePool(output) {
  const snippets = join(output, 'snippets');
  const crate = fs.readdirSync(snippets).find((name) => name.startsWith('wasm-bindgen-rayon'));
  fs.writeFileSync(
    join(snippets, `${crate}/src/workerHelpers.js`),
    'export const startWorkers = async (module, memory, builder) => ({ module, memory, builder });\n',
  );
}

/** Writes files that bundlers can resolve, and whose loading fails with the reason. */
function leaveOutThreads() {
  const output = join(root, 'dist/threads');
  fs.rmSync(output, { recursive: true, force: true });
  fs.mkdirSync(output, { recursive: true });
  const refusal = "throw new Error('this copy was built without the threaded wasm');";
  fs.writeFileSync(join(output, 'nearmiss.js'), `export default () => { ${refusal} };\n`);
  fs.writeFileSync(join(output, 'nearmiss.d.ts'), 'export default function (): never;\n');
  fs.writeFileSync(join(output, 'nearmiss_bg.wasm'), '');
}

/**
 * Fills a folder under another name and then renames it, so that no build is ever seen half made.
 * @param {string} folder
 * @param {(draft: string) => void} fill
 */
function publish(folder, fill) {
  fs.mkdirSync(dirname(folder), { recursive: true });
  const draft = fs.mkdtempSync(join(cache, 'draft-'));
  try {
    fill(draft);
    fs.chmodSync(draft, 0o755);
    if (!fs.existsSync(folder)) fs.renameSync(draft, folder);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

function forgetOldBuilds() {
  const builds = fs.readdirSync(join(cache, 'wasm')).map((name) => join(cache, 'wasm', name));
  builds.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const build of builds.slice(BUILDS_KEPT)) fs.rmSync(build, { recursive: true, force: true });
}
