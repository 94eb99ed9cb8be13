'use client';

import { parseAsString, useQueryStates } from 'nuqs';

interface Question {
  subject: string | null;
  privilege: string | null;
}

interface WhyState extends Question {
  open: (question: Question) => void;
  change: (question: Partial<Question>) => void;
}

/** The question of the explanation dialog: `?dialog=why&subject=ana@example.com&privilege=SELECT`. */
export function useWhy(): WhyState {
  const [url, setUrl] = useQueryStates({ dialog: parseAsString, subject: parseAsString, privilege: parseAsString });
  return {
    ...url,
    open: (question) => void setUrl({ dialog: 'why', ...question }, { history: 'push' }),
    change: (question) => void setUrl(question),
  };
}
