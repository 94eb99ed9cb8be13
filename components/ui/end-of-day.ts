/** The last second of a date field's day, in the reader's time zone. Undefined while the field is empty. */
export function endOfDay(day: string): number | undefined {
  return day ? new Date(`${day}T23:59:59`).getTime() : undefined;
}
