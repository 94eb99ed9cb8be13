'use client';

import { Command } from 'cmdk';
import { KeyRound, Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { BrowseOnlyLock } from '@/components/catalog/browse-only';
import { objectHref } from '@/components/data/hrefs';
import { isPast, useLens } from '@/components/data/lens';
import { type QueryItem, useConsoleQuery, usePagedQuery } from '@/components/data/queries';
import { useSession } from '@/components/data/session';
import { useSettled } from '@/components/data/url-state';
import { useNavigate } from '@/components/data/workspace';
import { principalHref } from '@/components/principals/principal-href';
import { askHref } from '@/components/requests/hrefs';
import { Modal } from '@/components/ui/dialog';
import { counted, formatCount, sentenceCase } from '@/components/ui/format';
import { Spinner } from '@/components/ui/icons';
import { ObjectName, PrincipalName } from '@/components/ui/names';
import { Failed } from '@/components/ui/query-state';
import { rulesOf } from '@/lib/evaluator/kinds';
import { useCommands } from './use-commands';

type Result = QueryItem<'search'>;

const FULL_NAME = /^[^.\s@]+(\.[^.\s@]+){1,2}$/;

const FIELD_NAMES: Record<Exclude<Result['matched']['field'], 'name'>, string> = {
  comment: 'Comment',
  tag: 'Tag',
  column: 'Column',
  columnComment: 'Column comment',
  columnTag: 'Column tag',
};

/** What someone most likely wants of a result, other than to open it. */
function shortcutOf(result: Result): { label: string; href: string } {
  if (result.browseOnly) return { label: 'Request access', href: askHref(result) };
  if (!result.canReadMetadata) return { label: 'My access', href: objectHref(result, { tab: 'access' }) };
  const { namespace, undelegated } = rulesOf(result.kind);
  return namespace === 'TABLE'
    ? { label: 'Who can read', href: objectHref(result, { tab: 'access', who: 'readers' }) }
    : { label: 'Who has access', href: objectHref(result, { tab: undelegated ? 'permissions' : 'access' }) };
}

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const inPast = isPast(useLens());
  const [text, setText] = useState('');
  const [highlighted, setHighlighted] = useState('');
  const typed = text.trim();
  const q = useSettled(typed, 100);
  const query = usePagedQuery('search', { q, limit: 30 }, { enabled: q !== '', keepPrevious: true });
  const isBehind = typed !== '' && (q !== typed || query.isPlaceholderData || query.isLoading);
  const found = typed && !query.error ? query.data : undefined;
  const results = found?.items ?? [];
  const session = useSession();
  const findsPeople = session.seesDirectory && typed !== '' && !inPast;
  const directory = useConsoleQuery('principals', { filter: q, limit: 5 }, { enabled: findsPeople && q !== '' });
  const people = (findsPeople && q === typed && directory.data?.items) || [];
  const commands = useCommands(typed);
  // The list arrives after the typing, which is too late for cmdk to highlight its first row.
  const byName =
    found?.total === 0 && people.length === 0 && FULL_NAME.test(q)
      ? askHref({ kind: q.split('.').length > 2 ? 'TABLE' : 'SCHEMA', name: q })
      : undefined;
  const values = [
    ...commands.map(({ href }) => href),
    ...results.map((result) => objectHref(result)),
    ...people.map(({ name }) => principalHref(name)),
    byName,
  ];
  const current = [...values, query.hasNextPage && 'more'].includes(highlighted) ? highlighted : values[0];
  const currentResult = results.find((result) => objectHref(result) === current);

  function go(href: string): void {
    onClose();
    navigate(href);
  }

  // An Enter that came before the results is for the first of them.
  const [early, setEarly] = useState<'open' | 'shortcut'>();
  const [firstResult] = results;
  const earlyTarget = early === 'shortcut' && firstResult ? shortcutOf(firstResult).href : values[0];
  const due = early && !isBehind && (firstResult || !directory.isLoading) ? earlyTarget : undefined;
  const goOn = useEffectEvent(go);
  useEffect(() => {
    if (due) goOn(due);
  }, [due]);

  return (
    <Modal onClose={onClose} aria-describedby={undefined}>
      <Dialog.Title className="sr-only">Search</Dialog.Title>
      <Command
        label="Search"
        shouldFilter={false}
        vimBindings={false}
        value={current ?? ''}
        onValueChange={setHighlighted}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && isBehind && commands.length === 0) {
            // What is on screen answers an earlier text.
            event.preventDefault();
            setEarly(event.shiftKey ? 'shortcut' : 'open');
          } else if (event.key === 'Enter' && event.shiftKey && currentResult) {
            event.preventDefault();
            go(shortcutOf(currentResult).href);
          }
        }}
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-2.5 border-b px-3.5 text-faint">
          {isBehind ? <Spinner /> : <Search aria-hidden />}
          <Command.Input
            value={text}
            onValueChange={(value) => {
              setText(value);
              setEarly(undefined);
            }}
            maxLength={255}
            placeholder="Search names, comments, columns and tags"
            className="h-11 min-w-0 flex-1 text-base text-ink outline-none"
          />
        </div>
        <Command.List label="Results" className="max-h-112 scroll-py-1.5 overflow-y-auto p-1.5">
          {commands.map(({ href, label, icon: Icon }) => (
            <Command.Item key={href} value={href} onSelect={() => go(href)} className="option">
              <Icon aria-hidden className="text-faint" />
              <span className="truncate">{label}</span>
            </Command.Item>
          ))}
          {results.map((result) => {
            const href = objectHref(result);
            const shortcut = shortcutOf(result);
            return (
              <Command.Item key={href} value={href} onSelect={() => go(href)} className="option group">
                <ResultRow result={result} />
                {/* An option may hold no button, so the keyboard has Shift+Enter for this. */}
                <span
                  aria-hidden
                  className="w-26 shrink-0 rounded-md border border-transparent py-0.5 text-center text-xs font-medium text-faint group-data-[selected=true]:border-line-strong group-data-[selected=true]:bg-surface group-data-[selected=true]:text-ink"
                  onClick={(event) => {
                    event.stopPropagation();
                    go(shortcut.href);
                  }}
                >
                  {shortcut.label}
                </span>
              </Command.Item>
            );
          })}
          {people.map((person) => {
            const href = principalHref(person.name);
            return (
              <Command.Item key={href} value={href} onSelect={() => go(href)} className="option">
                <PrincipalName principal={person} />
                <span className="shrink-0 text-xs text-faint">{sentenceCase(person.kind)}</span>
              </Command.Item>
            );
          })}
          {byName && (
            <Command.Item value={byName} onSelect={() => go(byName)} className="option">
              <KeyRound aria-hidden className="text-faint" />
              <span className="truncate">Request access to “{q}” by its name</span>
            </Command.Item>
          )}
          {found && query.hasNextPage && (
            <Command.Item value="more" onSelect={() => void query.fetchNextPage()} className="option text-muted">
              Show more
            </Command.Item>
          )}
        </Command.List>
        {typed && query.error && <Failed error={query.error} onRetry={query.refetch} />}
        <p role="status" className="border-t px-3.5 py-2 text-xs wrap-anywhere text-muted">
          {inPast && 'This searches the present, and not the time in view. '}
          {!found
            ? 'Matches the start of words, in everything that you can see.'
            : found.totalIsLowerBound
              ? `${formatCount(found.total)}+ results`
              : found.total + people.length > 0 || isBehind
                ? counted(found.total + people.length, 'result')
                : `Nothing that you can see matches “${q}”`}
          {currentResult && (
            <span className="float-right max-sm:hidden">
              Enter: Open · Shift+Enter: {shortcutOf(currentResult).label}
            </span>
          )}
        </p>
      </Command>
    </Modal>
  );
}

function ResultRow({ result }: { result: Result }): ReactNode {
  const { field, text } = result.matched;
  return (
    <div className="min-w-0 flex-1">
      <div className="flex items-center gap-2">
        <ObjectName object={result} />
        {result.browseOnly && <BrowseOnlyLock />}
        <span className="shrink-0 text-xs text-faint max-sm:sr-only">{sentenceCase(result.kind)}</span>
      </div>
      {field !== 'name' && (
        <p className="truncate pl-5.5 text-xs text-muted">
          <span className="font-medium">{FIELD_NAMES[field]}</span> · {text}
        </p>
      )}
    </div>
  );
}
