'use client';

import { Download, Ellipsis, TextCursorInput, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { objectHref, plainRef } from '@/components/data/hrefs';
import { useConsoleQuery } from '@/components/data/queries';
import { useDialog } from '@/components/data/url-state';
import { useNavigate } from '@/components/data/workspace';
import { ExportDialog } from '@/components/export/export-dialog';
import { Button } from '@/components/ui/button';
import { ownName } from '@/components/ui/format';
import { Menu, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { inWords, type ObjectRef } from '@/lib/evaluator/names';
import type { Overview } from '@/lib/overview/overview';
import { DropDialog } from './dialogs/drop-dialog';
import { partOf } from './dialogs/parts';
import { TagsDialog } from './dialogs/tags-dialog';
import { TextDialog } from './dialogs/text-dialog';
import { NAME_HINT, problemWithName } from './own-name';
import { AnnotationItems } from './sections/annotation-items';

/** The menu beside an object's name. It also holds the comment and tag dialogs of its columns and versions. */
export function ObjectActions({ object }: { object: ObjectRef }): ReactNode {
  const { data, error } = useConsoleQuery('overview', plainRef(object));
  if (data) return <Actions overview={data} />;
  return <Button icon={Ellipsis} label="More actions" busy={!error} refusal={error?.message} />;
}

function Actions({ overview }: { overview: Overview }): ReactNode {
  const navigate = useNavigate();
  const comment = useDialog('comment');
  const tags = useDialog('tags');
  const rename = useDialog('rename');
  const drop = useDialog('drop');
  const exporting = useDialog('export');
  const { refusals } = overview;
  const object = plainRef(overview);
  const part = partOf(overview, comment.subject);
  const unlessSaid = (refusal: string | null): string | null =>
    refusal && refusal === refusals.describe ? 'For the same reason as the comment.' : refusal;
  const renamedTo = (name: string): ObjectRef => ({
    kind: object.kind,
    name: [...object.name.split('.').slice(0, -1), name.toLowerCase()].join('.'),
  });

  return (
    <>
      <Menu trigger={<Button icon={Ellipsis} aria-label="More actions" />}>
        <AnnotationItems refusals={refusals} />
        <MenuItem icon={Download} onSelect={() => exporting.open()}>
          Export grants
        </MenuItem>
        {object.kind !== 'METASTORE' && (
          <>
            <MenuItem icon={TextCursorInput} refusal={unlessSaid(refusals.rename)} onSelect={() => rename.open()}>
              Rename
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Trash2} danger refusal={unlessSaid(refusals.alter)} onSelect={() => drop.open()}>
              Drop
            </MenuItem>
          </>
        )}
      </Menu>
      {comment.isOpen && part && (
        <TextDialog
          title={`Comment on ${part.title}`}
          label="Comment"
          control="prose"
          optional
          initial={part.comment ?? ''}
          action="Save"
          success="Comment saved"
          commandFor={(text) => ({ type: 'comment', ...part.target, text: text || null })}
          onClose={comment.close}
        />
      )}
      {tags.isOpen && part && <TagsDialog part={part} onClose={tags.close} />}
      {rename.isOpen && (
        <TextDialog
          title={`Rename ${inWords(object)}`}
          description="It keeps its grants, and the views that read it follow."
          label="New name"
          hint={NAME_HINT}
          initial={ownName(object.name)}
          check={problemWithName}
          action="Rename"
          impact
          success="Renamed"
          commandFor={(to) => ({ type: 'rename', object, to })}
          onDone={(to) => navigate(objectHref(renamedTo(to)), { replace: true })}
          onClose={rename.close}
        />
      )}
      {exporting.isOpen && <ExportDialog of={object} onClose={exporting.close} />}
      {drop.isOpen && <DropDialog object={object} onClose={drop.close} />}
    </>
  );
}
