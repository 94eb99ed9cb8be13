'use client';

import { parseAsString, useQueryState, useQueryStates } from 'nuqs';
import { useEffect, useState } from 'react';

export interface DialogState {
  isOpen: boolean;
  /** What it was opened for, such as the principal of a row. */
  subject: string | null;
  open: (subject?: string) => void;
  close: () => void;
}

/** One dialog at a time is open, as `?dialog=name&subject=...`, so it survives a reload and Back closes it. */
export function useDialog(name: string): DialogState {
  const [url, setUrl] = useQueryStates({ dialog: parseAsString, subject: parseAsString });
  return {
    isOpen: url.dialog === name,
    subject: url.subject,
    open: (subject) => void setUrl({ dialog: name, subject: subject ?? null }, { history: 'push' }),
    close: () => void setUrl({ dialog: null, subject: null }),
  };
}

/** `value`, once it has stopped changing. Compared by identity, so give it text. */
export function useSettled<Value>(value: Value, delayMs = 150): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}

export interface FilterState {
  /** For the `<FilterInput>`. */
  input: { value: string; onChange: (value: string) => void };
  /** For the query: trimmed, and a moment behind the typing. */
  text: string;
}

export function useFilter(key = 'filter'): FilterState {
  const [value, setValue] = useQueryState(key, { defaultValue: '' });
  return { input: { value, onChange: (typed) => void setValue(typed) }, text: useSettled(value.trim()) };
}
