import { SQLDialect } from '@codemirror/lang-sql';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { PRIVILEGES } from '@/lib/evaluator/privileges';
import { KEYWORDS } from '@/lib/sql/keywords';
import { SKIPPED_VERBS } from '@/lib/sql/skipped';

const dialect = SQLDialect.define({
  keywords: [...KEYWORDS, ...PRIVILEGES, ...SKIPPED_VERBS, 'JOIN RETURN END'].join(' ').toLowerCase(),
  backslashEscapes: true,
  doubleQuotedStrings: true,
  doubleDollarQuotedStrings: true,
  identifierQuotes: '`',
});

/** Green, amber and red are for verdicts, so code has the accent and greys alone. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.null], color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--muted)' },
  { tag: tags.special(tags.string), color: 'var(--ink)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

const theme = EditorView.theme({
  '&': {
    height: '16rem',
    minHeight: '6rem',
    resize: 'vertical',
    overflow: 'hidden',
    borderRadius: '0.5rem',
    border: '1px solid var(--line-strong)',
  },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '-1px' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '1.6' },
  '.cm-content': { padding: '0.5rem 0', caretColor: 'var(--ink)', outline: 'none' },
  '.cm-line': { padding: '0 0.75rem' },
  '.cm-gutters': { background: 'var(--canvas)', color: 'var(--faint)', borderColor: 'var(--line)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.5rem', padding: '0 0.625rem' },
  '.cm-placeholder': { color: 'var(--faint)' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--accent-soft)' },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'none' },
  '.cm-lintRange-error': {
    background: 'var(--danger-soft)',
    textDecoration: 'underline wavy var(--danger) 1px',
    textUnderlineOffset: '3px',
  },
  '.cm-lintPoint:after': { borderBottomColor: 'var(--danger)' },
  '.cm-diagnostic': { maxWidth: '32rem', padding: '0.375rem 0.625rem', border: 'none' },
  '.cm-tooltip': {
    background: 'var(--raised)',
    border: '1px solid var(--line)',
    borderRadius: '0.5rem',
    boxShadow: 'var(--overlay-shadow)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'inherit', padding: '0.25rem', maxHeight: '15rem' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '0.3125rem 0.5rem', borderRadius: '0.375rem' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { background: 'var(--hover)', color: 'var(--ink)' },
  '.cm-completionMatchedText': { textDecoration: 'none', color: 'var(--accent)' },
  '.cm-completionDetail': { marginLeft: '0.75rem', fontStyle: 'normal', fontSize: '0.75rem', color: 'var(--muted)' },
});

export const look: Extension = [
  dialect,
  syntaxHighlighting(colours),
  theme,
  EditorView.editorAttributes.of({ class: 'font-mono' }),
];
