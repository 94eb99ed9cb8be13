'use client';

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Prec } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useLens } from '@/components/data/lens';
import { consoleQuery } from '@/components/data/queries';
import type { GrantlineError } from '@/lib/evaluator/errors';
import { completionSource, type Ask } from './completion';
import { errorMarks, markRunError } from './error-marks';
import { look } from './look';

interface EditorProps {
  value: string;
  onChange: (value: string) => void;
  onRun: (script: string, dryRun: boolean) => void;
  /** What running this very text gave. */
  error: GrantlineError | null;
}

export function Editor({ value, onChange, onRun, error }: EditorProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const client = useQueryClient();
  const lens = useLens();

  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(({ state }: EditorView, dryRun: boolean): boolean => {
    onRun(state.doc.toString(), dryRun);
    return true;
  });
  const ask: Ask = useEffectEvent((name, input) => client.fetchQuery(consoleQuery(name, input, lens)));

  useEffect(() => {
    const editor = new EditorView({
      parent: box.current as HTMLElement,
      extensions: [
        Prec.highest(
          keymap.of([{ key: 'Mod-Enter', run: (target) => run(target, false), shift: (target) => run(target, true) }]),
        ),
        // Tab leaves the editor unless it has a completion to accept.
        keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        autocompletion({ override: [completionSource((name, input) => ask(name, input))], icons: false }),
        history(),
        lineNumbers(),
        closeBrackets(),
        bracketMatching(),
        placeholder('GRANT SELECT ON TABLE catalog.schema.table TO `analysts`'),
        errorMarks,
        look,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'SQL script', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
      ],
    });
    view.current = editor;
    editor.focus();
    return () => editor.destroy();
  }, []);

  // Only into an empty editor: while someone types, `value` may be a keystroke behind.
  useEffect(() => {
    if (view.current?.state.doc.length === 0 && value) view.current.dispatch({ changes: { from: 0, insert: value } });
  }, [value]);

  useEffect(() => {
    if (view.current) markRunError(view.current, error);
  }, [error]);

  return <div ref={box} />;
}
