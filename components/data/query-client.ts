import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { signInPath } from '@/lib/auth/return-path';
import { type ErrorCode, isGrantlineError } from '@/lib/evaluator/errors';

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return isGrantlineError(error) && error.code === code;
}

/** A whole page load, so that nothing cached for one person is left for the next. */
function signInIfNeeded(error: Error): void {
  const { pathname, search } = window.location;
  if (hasCode(error, 'UNAUTHENTICATED')) window.location.assign(signInPath(pathname + search));
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({ onError: signInIfNeeded }),
    mutationCache: new MutationCache({
      onError(error, _input, _result, mutation) {
        if (!mutation.meta?.changesSession) signInIfNeeded(error);
      },
    }),
    defaultOptions: {
      queries: {
        // Long enough for a prefetch to be used, short enough that others' changes show.
        staleTime: 5_000,
        retry: (failures, error) => failures < 2 && (hasCode(error, 'UNAVAILABLE') || hasCode(error, 'RATE_LIMITED')),
        // The server is often on the same machine, so being offline says nothing.
        networkMode: 'always',
      },
      mutations: { networkMode: 'always' },
    },
  });
}
