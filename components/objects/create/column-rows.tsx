'use client';

import { type ReactNode, useId } from 'react';
import { Input } from '@/components/ui/field';
import { EditableRows } from '../editable-rows';
import type { ColumnRow } from './commands';

export const NEW_COLUMN: ColumnRow = { name: '', type: 'STRING', comment: '' };
const COMMON_TYPES = ['STRING', 'BIGINT', 'INT', 'DOUBLE', 'DECIMAL(18,2)', 'BOOLEAN', 'DATE', 'TIMESTAMP', 'VARIANT'];

interface ColumnRowsProps {
  value: readonly ColumnRow[];
  onChange: (value: ColumnRow[]) => void;
}

export function ColumnRows({ value, onChange }: ColumnRowsProps): ReactNode {
  const types = useId();
  return (
    <>
      <EditableRows noun="column" legend="Columns" blank={NEW_COLUMN} value={value} onChange={onChange}>
        {(column, edit, title) => (
          <>
            <Input
              aria-label={`${title} name`}
              placeholder="Name"
              maxLength={255}
              required={column.comment !== ''}
              value={column.name}
              onChange={(event) => edit({ name: event.target.value })}
            />
            <Input
              aria-label={`${title} type`}
              placeholder="Type"
              list={types}
              required={column.name !== ''}
              value={column.type}
              onChange={(event) => edit({ type: event.target.value })}
            />
            <Input
              aria-label={`${title} comment`}
              placeholder="Comment"
              value={column.comment}
              onChange={(event) => edit({ comment: event.target.value })}
            />
          </>
        )}
      </EditableRows>
      <datalist id={types}>
        {COMMON_TYPES.map((type) => (
          <option key={type} value={type} />
        ))}
      </datalist>
    </>
  );
}
