import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', '**/target', 'test-results'] },
  js.configs.recommended,
  {
    // Which globals exist where is checked by tsc.
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.node } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['www/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(\\.\\./)+(js|dist)/',
              message: "The page uses the library as any user would: import from 'nearmiss/…'.",
            },
          ],
        },
      ],
    },
  },
];
