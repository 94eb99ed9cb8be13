import { counted } from '@/components/ui/format';
import { DAY } from '@/lib/time';

const USUAL_DAYS = [1, 7, 14, 30, 90, 180, 365];

export interface Duration {
  /** Stays the same as the clock moves on. */
  key: string;
  label: string;
  /** Left out for no end, or for the end that is set already. */
  until?: number;
}

function usual(from: number, before: number, noun = 'day'): Duration[] {
  return USUAL_DAYS.map((days) => ({
    key: String(days),
    label: counted(days, noun),
    until: from + days * DAY,
  })).filter(({ until }) => until < before);
}

/** What can be asked for, shortest first. An extension counts from `heldUntil`, and the policy's limit from now. */
export function durationsToAsk(now: number, maxDays: number | null, heldUntil = 0): Duration[] {
  const limit = maxDays === null ? Infinity : now + maxDays * DAY;
  const longest =
    maxDays === null
      ? { key: 'longest', label: 'With no end' }
      : { key: 'longest', label: `${counted(maxDays, 'day')} from now (the limit)`, until: limit };
  return [...(heldUntil > now ? usual(heldUntil, limit, 'more day') : usual(now, limit)), longest];
}

/** The longest that can be given, which a policy may have cut short of what was asked, and then each earlier end. */
export function durationsToApprove(now: number, longest: number | null, asked: number | null): Duration[] {
  const label = longest === asked ? 'As asked' : 'As long as the policy allows';
  return [{ key: 'asked', label }, ...usual(now, longest ?? Infinity).reverse()];
}
