import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { QueryInput, QueryResult } from '@/components/data/queries';
import { ownName, sentenceCase } from '@/components/ui/format';
import { PRIVILEGE_DESCRIPTIONS, PRIVILEGES, sqlSpelling } from '@/lib/evaluator/privileges';
import { INFORMATION_VIEWS } from '@/lib/sql/answers/information-views';
import { KEYWORDS } from '@/lib/sql/keywords';
import { inBackticks } from '@/lib/sql/literals';
import { printSimpleName } from '@/lib/sql/print-names';
import { KIND_WORDS, typedName, wantedAfter, type Wanted } from './wanted';

/** Names come from the console's own queries, so they are only those that the caller sees. */
export type Ask = <Name extends 'children' | 'principals'>(
  name: Name,
  input: QueryInput<Name>,
) => Promise<QueryResult<Name>>;

const MAX_NAMES = 50;
/** How far back the start of a statement is looked for. */
const LOOK_BACK = 2000;
const NOT_CODE: readonly string[] = ['String', 'LineComment', 'BlockComment'];

const WORDS = [...new Set([...KEYWORDS, ...PRIVILEGES.flatMap((privilege) => privilege.split(' '))])];

const labelled = (labels: Iterable<string>): Completion[] => Array.from(labels, (label) => ({ label }));

/** Those with a word that starts as typed. Looser matches would pop up over every new name. */
function startingLike<Phrase extends string>(typed: string, phrases: readonly Phrase[]): Phrase[] {
  return phrases.filter((phrase) => ` ${phrase}`.includes(` ${sqlSpelling(typed)}`));
}

async function optionsFor(wanted: Wanted, typed: string, ask: Ask): Promise<Completion[]> {
  const page = { filter: typed.replace('`', ''), limit: MAX_NAMES };
  const named = (name: string, kind: string): Completion => ({
    label: typed.startsWith('`') ? inBackticks(name) : printSimpleName(name),
    detail: sentenceCase(kind),
  });
  switch (wanted.what) {
    case 'keywords':
      return labelled(startingLike(typed, WORDS));
    case 'informationViews':
      return labelled(INFORMATION_VIEWS.keys());
    case 'privileges':
      return startingLike(typed, PRIVILEGES).map((label) => ({ label, detail: PRIVILEGE_DESCRIPTIONS[label] }));
    case 'principals':
      return (await ask('principals', page)).items.map(({ name, kind }) => named(name, kind));
    case 'objects': {
      const { parent, kinds, orKinds } = wanted;
      const { items } = await ask('children', { parent, kinds: kinds && [...kinds], ...page });
      return [
        ...labelled(orKinds ? startingLike(typed, KIND_WORDS) : []),
        ...items.map(({ name, kind }) => named(ownName(name), kind)),
      ];
    }
  }
}

export function completionSource(ask: Ask): CompletionSource {
  return async ({ state, pos, explicit }) => {
    if (NOT_CODE.includes(syntaxTree(state).resolveInner(pos, -1).name)) return null;
    const before = state.sliceDoc(Math.max(0, pos - LOOK_BACK), pos);
    const typed = typedName(before);
    if (!explicit && !typed && !before.endsWith('.')) return null;
    const wanted = wantedAfter(before.slice(0, before.length - typed.length));
    // A catalog that is not there, or not seen, has nothing to offer.
    const options = await optionsFor(wanted, typed, ask).catch(() => []);
    const closesQuote = typed.startsWith('`') && state.sliceDoc(pos, pos + 1) === '`';
    // Enter must break the line after a word that is already whole.
    const isComplete = options.some(({ label }) => label.toLowerCase() === typed.toLowerCase());
    if (isComplete && !explicit) return null;
    return { from: pos - typed.length, to: closesQuote ? pos + 1 : pos, options, filter: !closesQuote };
  };
}
