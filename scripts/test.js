// `npm test -- [stage …]`: sets up and runs the named stages; every stage if none is named.

import { filesUnder } from './lib/fingerprint.js';
import { installPackages, packageCommand } from './lib/packages.js';
import { attempt, chosen, Failure, main, readArguments, say } from './lib/shell.js';
import { buildFromJs } from './lib/site.js';
import { toolchain } from './lib/toolchain.js';
import { ALL_VARIANTS, buildWasm } from './lib/wasm.js';

/** @param {string} line @param {NodeJS.ProcessEnv} [env] */
const cargo = (line, env) =>
  attempt('cargo', line.split(' '), { env: { ...toolchain().env, ...env } });

/** @param {string} name the package @param {string} line */
function tool(name, line) {
  const [command, ...args] = line.split(' ');
  return attempt(process.execPath, packageCommand(name, command, args));
}

/** @param {string[]} folders */
function nodeTests(...folders) {
  const files = folders.flatMap(filesUnder).filter((file) => file.endsWith('.test.js'));
  const args = ['--test', '--test-reporter=spec', '--test-concurrency=2', ...files];
  return attempt(process.execPath, args, { env: toolchain().env });
}

/** @type {Record<string, { needsBuild?: boolean, run(): boolean[] }>} each command's success */
const STAGES = {
  format: {
    run: () => [
      tool('prettier', 'prettier --check .'),
      cargo('fmt --all --check'),
      cargo('fmt --check --manifest-path benches/native/Cargo.toml'),
    ],
  },
  clippy: {
    run: () => [
      cargo('clippy --quiet -- -D warnings'),
      cargo('clippy --quiet --features wasm -- -D warnings'),
      cargo('clippy --quiet --all-features --all-targets -- -D warnings'),
      cargo('doc --quiet --no-deps --all-features', { RUSTDOCFLAGS: '-D warnings' }),
    ],
  },
  rust: { run: () => [cargo('test --quiet --no-fail-fast --features lab,threads')] },
  lint: { needsBuild: true, run: () => [tool('eslint', 'eslint .'), tool('typescript', 'tsc')] },
  node: { needsBuild: true, run: () => [nodeTests('tests/node', 'tests/import')] },
  browser: { needsBuild: true, run: () => [tool('@playwright/test', 'playwright test')] },
  install: { needsBuild: true, run: () => [nodeTests('tests/install')] },
};

await main(async () => {
  const names = chosen(Object.keys(STAGES), readArguments(Object.keys(STAGES)));
  /** @type {{ name: string, passed: boolean, seconds: number }[]} */
  const results = [];
  /** @param {string} name @param {() => Promise<boolean> | boolean} stage */
  async function record(name, stage) {
    say(`stage: ${name}`);
    const start = performance.now();
    const passed = await stage();
    results.push({ name, passed, seconds: Math.round((performance.now() - start) / 1000) });
  }

  installPackages();
  if (names.some((name) => STAGES[name].needsBuild)) {
    await record('build', async () => {
      buildWasm(ALL_VARIANTS);
      await buildFromJs();
      return true;
    });
  }
  for (const name of names) await record(name, () => STAGES[name].run().every(Boolean));

  for (const { name, passed, seconds } of results) {
    say(`${name.padEnd(8)} ${passed ? 'passed' : 'FAILED'} in ${seconds} s`);
  }
  if (!results.every(({ passed }) => passed)) throw new Failure('some checks failed');
});
