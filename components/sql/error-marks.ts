import { forceLinting, linter, type Diagnostic } from '@codemirror/lint';
import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { isGrantlineError, type GrantlineError, type Position } from '@/lib/evaluator/errors';
import { parseScript } from '@/lib/sql/parse';

/** A longer script is checked only when it is run, so that typing stays quick. */
const MAX_CHECKED_LENGTH = 200_000;

const setRunError = StateEffect.define<GrantlineError | null>();

const runError = StateField.define<GrantlineError | null>({
  create: () => null,
  update(error, { docChanged, effects }) {
    const effect = effects.find((candidate) => candidate.is(setRunError));
    return effect ? effect.value : docChanged ? null : error;
  },
});

function syntaxErrorIn({ doc }: EditorState): GrantlineError | null {
  try {
    if (doc.length <= MAX_CHECKED_LENGTH) parseScript(doc.toString());
    return null;
  } catch (error) {
    if (isGrantlineError(error)) return error;
    throw error;
  }
}

function offsetOf({ doc }: EditorState, { line, column = 1 }: Position): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

/** A syntax error marks one word. Any other is about a whole statement, and marks its first line. */
function diagnosticsOf({ state }: EditorView): Diagnostic[] {
  const error = state.field(runError) ?? syntaxErrorIn(state);
  if (!error?.position) return [];
  const from = offsetOf(state, error.position);
  const rest = state.sliceDoc(from, state.doc.lineAt(from).to);
  const [marked = ''] = (error.code === 'SYNTAX' ? /^[^\s;]*/ : /^[^;]*/).exec(rest) ?? [];
  return [{ from, to: from + marked.length, severity: 'error', message: error.message }];
}

export const errorMarks: Extension = [
  runError,
  linter(diagnosticsOf, {
    needsRefresh: ({ state, startState }) => state.field(runError) !== startState.field(runError),
  }),
];

/** Marks what the server refused, until the text changes. */
export function markRunError(view: EditorView, error: GrantlineError | null): void {
  const scroll = error?.position ? [EditorView.scrollIntoView(offsetOf(view.state, error.position))] : [];
  view.dispatch({ effects: [setRunError.of(error), ...scroll] });
  if (error) forceLinting(view);
}
