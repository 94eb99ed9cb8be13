'use client';

import clsx from 'clsx';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useDialog } from '@/components/data/url-state';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { sentenceCase } from '@/components/ui/format';
import { ObjectLink } from '@/components/ui/names';
import { Notice } from '@/components/ui/notice';
import { Facts } from '../facts';
import { isWithheld } from '../withheld';
import type { SectionProps } from './section-props';

type Fact = [string, ReactNode];

const PATH_LABELS = new Map([
  ['CATALOG', 'Managed location'],
  ['SCHEMA', 'Managed location'],
  ['EXTERNAL LOCATION', 'URL'],
]);

function mono(text: string): ReactNode {
  return <span className="min-w-0 font-mono text-xs/5">{text}</span>;
}

function factsOf({ kind, name, subtype, path, foundations, details }: SectionProps['overview']): Fact[] {
  const facts: Fact[] = [];
  const addCopyable = (label: string, text: string): unknown =>
    facts.push([
      label,
      <>
        {mono(text)}
        <CopyButton text={text} label={`Copy ${label}`} />
      </>,
    ]);
  if (subtype && kind === 'PROCEDURE') facts.push(['Runs as', subtype === 'INVOKER' ? 'Its caller' : 'Its owner']);
  if (kind === 'VOLUME') addCopyable('Volume path', `/Volumes/${name.replaceAll('.', '/')}`);
  if (path) addCopyable(PATH_LABELS.get(kind) ?? 'Storage path', path);
  for (const object of foundations) facts.push([sentenceCase(object.kind), <ObjectLink key="link" object={object} />]);
  for (const { key, value } of details.properties ?? []) facts.push([sentenceCase(key), mono(value)]);
  const { rowFilter } = details;
  if (rowFilter)
    facts.push(['Row filter', isWithheld(rowFilter) ? 'Readers get only some of the rows' : mono(rowFilter)]);
  return facts;
}

/** One of several paragraphs would push the columns off the screen, so it starts folded. */
function Comment({ text }: { text: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const isLong = text.length > 600 || text.split('\n').length > 8;
  return (
    <div className="max-w-3xl min-w-0">
      <p className={clsx('text-base wrap-anywhere whitespace-pre-wrap', isLong && !isOpen && 'line-clamp-4')}>{text}</p>
      {isLong && (
        <Button variant="ghost" size="sm" className="-ml-2" onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show less' : 'Show the whole comment'}
        </Button>
      )}
    </div>
  );
}

export function About({ overview }: SectionProps): ReactNode {
  const { comment } = overview.details;
  const dialog = useDialog('comment');
  const edit = { icon: Pencil, refusal: overview.refusals.describe, onClick: () => dialog.open() };
  return (
    <div className="flex flex-col gap-3">
      {overview.broken && (
        <Notice tone="danger">
          <strong className="font-semibold">Broken.</strong> {overview.broken}
        </Notice>
      )}
      {overview.unchecked && <Notice tone="warn">{overview.unchecked}</Notice>}
      {comment ? (
        <div className="flex items-start gap-1.5">
          <Comment text={comment} />
          <Button variant="ghost" size="sm" label="Edit comment" {...edit} />
        </div>
      ) : (
        <Button variant="ghost" size="sm" className="-ml-2 self-start" {...edit}>
          Add a comment
        </Button>
      )}
      <Facts facts={factsOf(overview)} />
    </div>
  );
}
