'use client';

import { type ComponentProps, type ReactNode, useState } from 'react';
import { NameInput } from '@/components/search/name-input';
import { Field, Input, Textarea } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Command } from '@/lib/commands/schema';
import { ChangeDialog, type ChangeDialogProps } from './change-dialog';

export function CodeArea(props: ComponentProps<'textarea'>): ReactNode {
  return <Textarea rows={7} spellCheck={false} className="font-mono text-xs/5" {...props} />;
}

function FunctionInput(props: Omit<ComponentProps<typeof NameInput>, 'kind'>): ReactNode {
  return <NameInput kind="FUNCTION" className="font-mono text-xs" {...props} />;
}

const CONTROLS = { line: Input, call: FunctionInput, prose: Textarea, code: CodeArea };

interface TextDialogProps extends Omit<ChangeDialogProps, 'commands' | 'onDone' | 'refusal'> {
  label: string;
  hint?: string;
  placeholder?: string;
  initial?: string;
  control?: keyof typeof CONTROLS;
  optional?: boolean;
  /** A warning for when the text that it had is taken away. */
  ifCleared?: string;
  /** What is wrong with the text, if anything. */
  check?: (text: string) => string | null;
  /** Until the text matches, it is still being typed, and a preview would only complain. */
  whole?: RegExp;
  commandFor: (text: string) => Command;
  onDone?: (text: string) => void;
}

/** A change that takes one piece of text. */
export function TextDialog(props: TextDialogProps): ReactNode {
  const { label, hint, placeholder, initial, control = 'line', optional, check, commandFor, onDone, ...rest } = props;
  const { whole = /./, ifCleared, ...dialog } = rest;
  const [typed, setTyped] = useState(initial ?? '');
  const text = typed.trim();
  const problem = check?.(text);
  const isSameName = (control === 'line' || control === 'call') && text === initial;
  const Control = CONTROLS[control];
  return (
    <ChangeDialog
      size={control === 'line' ? 'sm' : 'md'}
      {...dialog}
      commands={isSameName ? [] : [commandFor(text)]}
      impact={whole.test(text) && !problem && rest.impact}
      refusal={problem}
      onDone={onDone && (() => onDone(text))}
    >
      <Field label={label} hint={hint} error={problem}>
        <Control
          required={!optional}
          placeholder={placeholder}
          value={typed}
          onChange={(event: { target: { value: string } }) => setTyped(event.target.value)}
        />
      </Field>
      {ifCleared && initial && !text && <Notice tone="warn">{ifCleared}</Notice>}
      {rest.children}
    </ChangeDialog>
  );
}
