import { readdirSync } from 'node:fs';
import { defineConfig, globalIgnores } from 'eslint/config';
import next from 'eslint-config-next/core-web-vitals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/testing/**', 'e2e/**', 'scripts/write-migration.ts'];

const REACT_RULES = next.flatMap(({ rules = {} }) => Object.keys(rules)).filter((name) => name.startsWith('react'));

const words = (text) => text.trim().split(/\s+/);

/** The folders of lib/, from the inside out. Each may import only those before it, so they form no cycle. */
const LAYERS = words(`
  evaluator commands store gate questions
  wire settings auth principals notifications history access catalog lineage overview audit sql definitions export
  files scenarios findings requests reviews revert offboarding connector home demo`);

/** The ways in from outside. They may import each other and every layer. */
const DOORS = ['http', 'rest', 'scim', 'console', 'backup', 'server', 'cli'];

/** What a component may run in the browser, besides the evaluator. Of the rest of lib/ it takes types alone. */
const PURE = words(`
  download iso-time paging time access/impact-lines access/pasted-error auth/inputs auth/return-path commands/details
  commands/policy commands/properties commands/schema connector/drift/statuses connector/result-words files/limits
  files/queries files/report files/report-words history/doors history/no-record notifications/formats reviews/statuses
  reviews/words sql/answers/information-views sql/keywords sql/literals sql/parse sql/print-names sql/results
  sql/skipped store/security-events`);

const inLib = readdirSync(new URL('lib', import.meta.url));
const helpers = inLib.filter((name) => name.endsWith('.ts'));
/** A new feature is outermost until another needs it. */
const unlisted = inLib.filter((name) => ![...helpers, ...LAYERS, ...DOORS].includes(name));

/** `targets` may import from lib/ only each other and what is allowed. */
function inward(targets, allowed) {
  return {
    target: targets.map((name) => `./lib/${name}`),
    from: './lib',
    except: [...targets, ...allowed].map((name) => `./${name}`),
    message: 'Imports point inward: see LAYERS in eslint.config.js.',
  };
}

const ZONES = [
  { target: './lib', from: ['./app', './components'], message: 'Imports point inward.' },
  {
    target: './components',
    from: './app',
    except: ['./actions'],
    message: 'Of app/, only the actions are for import.',
  },
  {
    target: ['./components/ui', './components/data'],
    from: './components',
    except: ['./ui', './data'],
    message: 'What every feature uses knows none of them.',
  },
  inward(['evaluator'], []),
  inward(helpers, ['evaluator']),
  ...[...LAYERS, ...unlisted]
    .slice(1)
    .map((folder, index) => inward([folder], [...helpers, ...LAYERS.slice(0, index + 1)])),
];

const OPENED_ONCE = {
  regex: '^(@prisma/|better-auth|@/lib/store/(store|database|generated))',
  allowTypeImports: true,
  message: 'The server opens these once; reach them through the caller or the runtime.',
};

const NOT_PURE = {
  regex: `^(node:|@/lib/(?!evaluator/|(${PURE.join('|')})$))`,
  allowTypeImports: true,
  message: 'This runs in the browser: import types, or a module in PURE in eslint.config.js.',
};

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
      '@typescript-eslint/no-import-type-side-effects': 'error',
      'import/no-restricted-paths': ['error', { zones: ZONES }],
    },
  },
  {
    name: 'what Next bundles',
    files: ['{app,components,lib}/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'lib/{store,server,cli,evaluator}/**', 'lib/auth/sessions.ts', 'lib/demo/seed.ts'],
    rules: restrictImports([OPENED_ONCE]),
  },
  {
    name: 'what the browser runs',
    files: ['components/**/*.{ts,tsx}', ...PURE.map((name) => `lib/${name}.ts`)],
    ignores: TESTS,
    rules: restrictImports([OPENED_ONCE, NOT_PURE]),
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
  // There is no React here, so a function named `use` is no hook, and these rules would only take time.
  { files: ['{bench,e2e,lib,scripts}/**'], rules: Object.fromEntries(REACT_RULES.map((name) => [name, 'off'])) },
);
