export { nodeResolve } from '@rollup/plugin-node-resolve';
export * as esbuild from 'esbuild';
export { rollup } from 'rollup';
export * as vite7 from 'vite';
export { default as webpack } from 'webpack';
