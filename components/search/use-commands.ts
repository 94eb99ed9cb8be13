'use client';

import { KeyRound, type LucideIcon, Plus } from 'lucide-react';
import { offersRequest } from '@/components/catalog/object-header';
import { useCurrentObject } from '@/components/catalog/use-current-object';
import { objectHref } from '@/components/data/hrefs';
import { readOnlyReason, useLens } from '@/components/data/lens';
import { useSession } from '@/components/data/session';
import { entriesFor } from '@/components/frame/entries';
import { askHref } from '@/components/requests/hrefs';
import { inWords } from '@/lib/evaluator/names';

interface PaletteCommand {
  /** It is offered while what is typed is the start of this. */
  keyword: string;
  label: string;
  icon: LucideIcon;
  href: string;
}

/** What the palette offers besides what it finds: the pages, and what can be started from where the viewer is. */
export function useCommands(typed: string): PaletteCommand[] {
  const session = useSession();
  const mayAct = !readOnlyReason(useLens());
  const { data, error } = useCurrentObject();
  const object = error ? undefined : data;
  const commands = entriesFor(session).map(({ label, icon, href }): PaletteCommand => ({
    keyword: label,
    label: `Go to ${label}`,
    icon,
    href,
  }));
  if (mayAct) {
    const asked = object && offersRequest(object) ? object : undefined;
    commands.push({
      keyword: 'Request access',
      label: asked ? `Request access to ${inWords(asked)}` : 'Request access',
      icon: KeyRound,
      href: asked ? objectHref(asked, { dialog: 'request' }) : askHref({}),
    });
  }
  if (mayAct && object?.refusals.grant === null && object.grantable.length > 0) {
    const href = objectHref(object, { tab: 'permissions', dialog: 'grant' });
    commands.push({ keyword: 'Grant', label: `Grant on ${inWords(object)}`, icon: Plus, href });
  }
  return commands.filter(({ keyword }) => keyword.toLowerCase().startsWith(typed.toLowerCase()));
}
