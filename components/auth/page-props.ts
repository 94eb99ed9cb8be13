export interface PageWithParams {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}
