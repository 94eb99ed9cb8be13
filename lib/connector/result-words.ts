import { inWords } from '@/lib/evaluator/names';
import { listInWords } from '@/lib/evaluator/words';
import type { ShownDisagreement } from './drift/list';
import type { Progress } from './result';

export function progressInWords({ phase, found, read }: Progress): string {
  if (phase === 'saving') return 'Saving what changed';
  if (phase === 'checking') return "Comparing a sample of answers with upstream's";
  if (found === 0) return 'Reading principals';
  return `Read ${read.toLocaleString('en')} of the ${found.toLocaleString('en')} objects found so far`;
}

export function disagreementInWords({ principal, object, onlyHere, onlyUpstream }: ShownDisagreement): string {
  const sides = [
    ...(onlyHere.length > 0 ? [`${listInWords(onlyHere)} here but not upstream`] : []),
    ...(onlyUpstream.length > 0 ? [`${listInWords(onlyUpstream)} upstream but not here`] : []),
  ];
  return `On ${inWords(object)}, ${principal} holds ${sides.join(', and ')}.`;
}
