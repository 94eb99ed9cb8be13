import { defineConfig, globalIgnores } from 'eslint/config';
import next from 'eslint-config-next/core-web-vitals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**', 'scripts/write-migration.ts'];

/** `target` may import from lib/ only the folders that are named. */
function inward(target, allowed) {
  const except = [target, ...allowed].map((folder) => `./${folder}`);
  return { target: `./lib/${target}`, from: './lib', except, message: 'Imports point inward.' };
}

function restrictImports(patterns) {
  return { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] };
}

export default defineConfig(
  globalIgnores(['.next*/', '.cache/', 'dist/', 'lib/store/generated/', 'test-results/', 'playwright-report/']),
  next,
  tseslint.configs.recommended,
  { rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    name: 'source',
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
      // It flags every function taken from an object literal or an interface, none of which uses `this`.
      '@typescript-eslint/unbound-method': 'off',
      'import/no-restricted-paths': [
        'error',
        {
          zones: [
            { target: './lib', from: ['./app', './components'], message: 'Imports point inward.' },
            inward('evaluator', []),
            inward('commands', ['evaluator', 'pacer.ts']),
            inward('store', ['commands', 'evaluator', 'pacer.ts']),
            inward('gate', ['store', 'commands', 'evaluator', 'pacer.ts']),
          ],
        },
      ],
    },
  },
  {
    name: 'what Next bundles',
    files: ['{app,components,lib}/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'lib/{store,server,cli,evaluator}/**', 'lib/auth/sessions.ts'],
    rules: restrictImports([
      {
        regex: '^(@prisma/|better-auth|@/lib/store/(store|database|generated))',
        allowTypeImports: true,
        message: 'The server opens these once; reach them through the caller or the runtime.',
      },
    ]),
  },
  {
    name: 'the evaluator is pure',
    files: ['lib/evaluator/**'],
    ignores: TESTS,
    rules: {
      ...restrictImports([
        {
          regex: '^(?!\\.|@/lib/evaluator/|fastest-levenshtein$|typedfastbitset$)',
          message: 'No Node, Prisma, React or other I/O here.',
        },
      ]),
      'no-restricted-globals': ['error', 'process', 'fetch', 'performance', 'crypto', 'setTimeout', 'console'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'NewExpression[callee.name="Date"][arguments.length=0]',
          message: 'Take the time from the context.',
        },
      ],
    },
  },
  // There is no React here, so a function named `use` is no hook.
  { files: ['{e2e,lib}/**'], rules: { 'react-hooks/rules-of-hooks': 'off' } },
);
