'use client';

import { Lock, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainRef } from '@/components/data/hrefs';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { ownName } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { SqlSnippet } from '@/components/ui/sql-snippet';
import { inWords } from '@/lib/evaluator/names';
import { SOURCES_HINT } from '../create/forms';
import { TextDialog } from '../dialogs/text-dialog';
import type { SectionProps } from './section-props';

export function Definition({ overview }: SectionProps): ReactNode {
  const { kind, details, bodyWithheld, refusals } = overview;
  const object = plainRef(overview);
  const dialog = useDialog('redefine');
  const noun = kind === 'METRIC VIEW' ? 'YAML' : 'query';
  // A routine's text starts at its parameters.
  const signature =
    ['FUNCTION', 'PROCEDURE'].includes(kind) && details.definition?.startsWith('(') ? ownName(object.name) : '';
  const edit = refusals.redefine !== undefined && (
    <Button size="sm" icon={Pencil} refusal={refusals.redefine} onClick={() => dialog.open()}>
      Edit {noun}
    </Button>
  );
  return (
    <Section title="Definition" actions={edit}>
      {details.definition ? (
        <SqlSnippet sql={signature + details.definition.trim()} label="definition" />
      ) : bodyWithheld ? (
        <EmptyState icon={Lock} title="You cannot read its definition">
          {['FUNCTION', 'PROCEDURE'].includes(kind)
            ? 'That takes EXECUTE or READ METADATA on it.'
            : 'That takes seeing all that it reads, or READ METADATA on it.'}
        </EmptyState>
      ) : (
        <EmptyState title="No definition is recorded" />
      )}
      {dialog.isOpen && (
        <TextDialog
          title={`Edit the ${noun} of ${inWords(object)}`}
          description="It keeps its grants, so all who can read it will see what the new one gives."
          size="lg"
          label={kind === 'METRIC VIEW' ? 'YAML' : 'Query'}
          hint={SOURCES_HINT}
          control="code"
          initial={details.definition?.trim()}
          action="Save"
          impact
          success="Definition saved"
          commandFor={(definition) => ({ type: 'redefine', object, definition, sources: [] })}
          onClose={dialog.close}
        />
      )}
    </Section>
  );
}
