/** The last instant of each period that an audit tends to ask about, where the reader is. */
export function periodEnds(now: Date): Record<string, Date> {
  const justBefore = (month: number, day = 1): Date => new Date(new Date(now.getFullYear(), month, day).getTime() - 1);
  const month = now.getMonth();
  return {
    Yesterday: justBefore(month, now.getDate()),
    'Last month': justBefore(month),
    'Last quarter': justBefore(month - (month % 3)),
  };
}
