import clsx from 'clsx';
import { CircleCheck, CircleX, Minus, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const VERDICTS = {
  yes: { Icon: CircleCheck, word: 'Yes', color: 'text-ok' },
  blocked: { Icon: TriangleAlert, word: 'Blocked', color: 'text-warn' },
  no: { Icon: CircleX, word: 'No', color: 'text-danger' },
  none: { Icon: Minus, word: 'No', color: 'text-faint' },
};
export type VerdictValue = keyof typeof VERDICTS;

/** An answer, never by colour alone. `none` is the quiet no of a table in which most cells say no. */
export function Verdict({ value, children }: { value: VerdictValue; children?: ReactNode }): ReactNode {
  const { Icon, word, color } = VERDICTS[value];
  return (
    <span className={clsx('inline-flex items-center gap-1.5 align-top', value !== 'none' && 'font-medium', color)}>
      <Icon aria-hidden />
      {children ?? word}
    </span>
  );
}
