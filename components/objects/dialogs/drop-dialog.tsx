'use client';

import { type ReactNode, useState } from 'react';
import { objectHref } from '@/components/data/hrefs';
import { useNavigate } from '@/components/data/workspace';
import { Checkbox } from '@/components/ui/field';
import { sentenceCase } from '@/components/ui/format';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import { ChangeDialog } from './change-dialog';

function containerOf({ name }: ObjectRef): ObjectRef {
  const above = name.split('.').slice(0, -1);
  return { kind: ['METASTORE', 'CATALOG', 'SCHEMA'][above.length] ?? 'METASTORE', name: above.join('.') };
}

export function DropDialog({ object, onClose }: { object: ObjectRef; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [cascade, setCascade] = useState(false);
  return (
    <ChangeDialog
      title={`Drop ${inWords(object)}`}
      description="Its grants go with it. Another of the same name would start with none."
      action="Drop"
      danger
      impact
      asksWhy
      commands={[{ type: 'drop', object, cascade }]}
      success={`${sentenceCase(object.kind)} dropped`}
      onDone={() => navigate(objectHref(containerOf(object)), { replace: true })}
      onClose={onClose}
    >
      {['CATALOG', 'SCHEMA'].includes(object.kind) && (
        <Checkbox
          label="Also drop everything in it (CASCADE)"
          hint="Without this, only an empty one can be dropped."
          checked={cascade}
          onChange={setCascade}
        />
      )}
    </ChangeDialog>
  );
}
