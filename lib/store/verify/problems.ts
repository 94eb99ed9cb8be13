export const LISTED_PROBLEMS = 100;

export class Problems {
  count = 0;
  readonly listed: string[] = [];

  add(problem: string): void {
    if (this.count++ < LISTED_PROBLEMS) this.listed.push(problem);
  }
}
