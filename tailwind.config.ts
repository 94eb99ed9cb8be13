import type { Config } from 'tailwindcss';

/** Each is a variable in app/globals.css, with a light and a dark value. */
const COLOR_TOKENS = [
  'canvas',
  'surface',
  'raised',
  'subtle',
  'hover',
  'line',
  'line-strong',
  'ink',
  'muted',
  'faint',
  'accent',
  'accent-soft',
  'accent-solid',
  'ok',
  'ok-soft',
  'warn',
  'warn-soft',
  'danger',
  'danger-soft',
  'danger-solid',
];

const config: Config = {
  content: ['./app/**/*.{ts,tsx}', './components/**/*.{ts,tsx}'],
  darkMode: 'class',
  theme: {
    extend: {
      colors: Object.fromEntries(COLOR_TOKENS.map((token) => [token, `var(--${token})`])),
      fontFamily: {
        sans: ['"Inter Variable"', 'system-ui', 'sans-serif'],
        mono: ['"JetBrains Mono Variable"', 'ui-monospace', 'monospace'],
      },
      fontSize: {
        '2xs': ['0.6875rem', '1rem'],
        xs: ['0.75rem', '1.125rem'],
        sm: ['0.8125rem', '1.25rem'],
        base: ['0.875rem', '1.375rem'],
        lg: ['1rem', '1.5rem'],
        xl: ['1.125rem', '1.75rem'],
      },
      boxShadow: { overlay: 'var(--overlay-shadow)' },
    },
  },
};

export default config;
