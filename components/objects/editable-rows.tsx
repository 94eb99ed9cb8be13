'use client';

import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';
import { sentenceCase } from '@/components/ui/format';

interface EditableRowsProps<Row> {
  legend: string;
  /** What one row is, such as "column". */
  noun: string;
  blank: Row;
  value: readonly Row[];
  onChange: (value: Row[]) => void;
  /** A row's inputs. `title` is "Column 2", to name them by. */
  children: (row: Row, edit: (changed: Partial<Row>) => void, title: string) => ReactNode;
}

/** A list in a form, to which rows can be added. */
export function EditableRows<Row>({
  legend,
  noun,
  blank,
  value,
  onChange,
  children,
}: EditableRowsProps<Row>): ReactNode {
  const box = useRef<HTMLFieldSetElement>(null);

  /** The keyboard goes on in the row at `index`, or past the last row on the button that adds one. */
  function change(rows: Row[], index: number): void {
    flushSync(() => onChange(rows));
    const next = box.current?.children[index + 1] as HTMLElement | undefined;
    (next?.querySelector('input') ?? next)?.focus();
  }

  return (
    <fieldset ref={box} className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">{legend}</legend>
      {value.map((row, index) => (
        <div key={index} className="flex items-center gap-1">
          <div className="grid flex-1 auto-cols-fr grid-flow-col gap-1.5">
            {children(
              row,
              (changed) => onChange(value.with(index, { ...row, ...changed })),
              `${sentenceCase(noun)} ${index + 1}`,
            )}
          </div>
          <Button
            variant="ghost"
            size="sm"
            icon={X}
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => change(value.toSpliced(index, 1), index)}
          />
        </div>
      ))}
      <Button
        variant="ghost"
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => change([...value, blank], value.length)}
      >
        Add a {noun}
      </Button>
    </fieldset>
  );
}
