'use client';

import { createContext, type ReactNode, use } from 'react';

const PasswordsOffered = createContext(true);

export function PasswordsProvider({ offered, children }: { offered: boolean; children: ReactNode }): ReactNode {
  return <PasswordsOffered value={offered}>{children}</PasswordsOffered>;
}

/** False where everyone signs in through the identity provider, so that there is nobody to invite. */
export function usePasswordsOffered(): boolean {
  return use(PasswordsOffered);
}
