'use client';

import { type ReactNode, useState } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useDialog } from '@/components/data/url-state';
import { Field, Input } from '@/components/ui/field';
import type { Column } from '@/lib/commands/details';
import type { ObjectRef } from '@/lib/evaluator/names';
import { ColumnRows, NEW_COLUMN } from '../create/column-rows';
import { columnsOf } from '../create/commands';
import type { SectionProps } from '../sections/section-props';
import { ChangeDialog } from './change-dialog';
import { TextDialog } from './text-dialog';

interface TableDialogProps {
  object: ObjectRef;
  onClose: () => void;
}

export function ColumnDialogs({ overview }: SectionProps): ReactNode {
  const object = plainRef(overview);
  const add = useDialog('add-columns');
  const rowFilter = useDialog('row-filter');
  const edit = useDialog('edit-column');
  const mask = useDialog('mask');
  const drop = useDialog('drop-column');
  const column = overview.details.columns?.find(({ name }) => name === edit.subject);

  if (add.isOpen) return <AddColumns object={object} onClose={add.close} />;
  if (rowFilter.isOpen) {
    return (
      <TextDialog
        title={`Row filter on ${object.name}`}
        description="Readers get only the rows that this function accepts."
        label="Function and columns"
        placeholder="catalog.schema.function ON (region)"
        hint="Leave it empty to show every row."
        control="call"
        ifCleared="Everyone who can read it will get every row."
        asksWhy
        optional
        initial={overview.details.rowFilter ?? ''}
        action="Save"
        success="Row filter saved"
        commandFor={(text) => ({ type: 'setRowFilter', object, filter: text || null })}
        onClose={rowFilter.close}
      />
    );
  }
  if (!column) return null;
  if (edit.isOpen) return <EditColumn object={object} column={column} onClose={edit.close} />;
  if (mask.isOpen) {
    return (
      <TextDialog
        title={`Mask on column ${column.name}`}
        description="Readers get this function's result in place of the value."
        label="Function"
        placeholder="catalog.schema.function"
        hint="Leave it empty to show the values as they are."
        control="call"
        ifCleared="Everyone who can read the table will see the real values."
        asksWhy
        optional
        initial={column.mask ?? ''}
        action="Save"
        success="Mask saved"
        commandFor={(text) => ({ type: 'alterColumn', object, column: column.name, mask: text || null })}
        onClose={mask.close}
      />
    );
  }
  return (
    drop.isOpen && (
      <ChangeDialog
        title={`Drop column ${column.name}`}
        description="Its comment, tags and mask go with it."
        size="sm"
        action="Drop"
        danger
        success="Column dropped"
        commands={[{ type: 'dropColumns', object, columns: [column.name] }]}
        onClose={drop.close}
      />
    )
  );
}

function AddColumns({ object, onClose }: TableDialogProps): ReactNode {
  const [rows, setRows] = useState([NEW_COLUMN]);
  const columns = columnsOf(rows);
  return (
    <ChangeDialog
      title={`Add columns to ${object.name}`}
      action="Add"
      success="Columns added"
      refusal={columns.length === 0 ? 'Name a column.' : null}
      commands={[{ type: 'addColumns', object, columns }]}
      onClose={onClose}
    >
      <ColumnRows value={rows} onChange={setRows} />
    </ChangeDialog>
  );
}

function EditColumn({ object, column, onClose }: TableDialogProps & { column: Column }): ReactNode {
  const [type, setType] = useState(column.type);
  return (
    <TextDialog
      title={`Change column ${column.name}`}
      label="Name"
      initial={column.name}
      action="Save"
      success="Column saved"
      commandFor={(renameTo) => ({ type: 'alterColumn', object, column: column.name, renameTo, dataType: type.trim() })}
      onClose={onClose}
    >
      <Field label="Type">
        <Input required value={type} onChange={(event) => setType(event.target.value)} />
      </Field>
    </TextDialog>
  );
}
