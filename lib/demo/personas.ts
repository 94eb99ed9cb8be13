import type { Persona } from '@/lib/auth/demo-sign-in';

export const ADMIN = 'morgan.hale@example.com';
export const DATA_OWNER = 'priya.nair@example.com';
export const ANALYST = 'tom.okafor@example.com';
export const AUDITOR = 'ingrid.berg@example.com';

export const PERSONAS: readonly Persona[] = [
  {
    email: ADMIN,
    title: 'Admin',
    description: 'Runs the platform. Sees and manages everything, and reads no data without a grant.',
  },
  {
    email: DATA_OWNER,
    title: 'Data owner',
    description: 'Owns the sales catalog, and has access requests to decide.',
  },
  {
    email: ANALYST,
    title: 'Analyst',
    description: 'Reads the sales reports, can only browse marketing, and asks for more.',
  },
  {
    email: AUDITOR,
    title: 'Auditor',
    description: 'Sees every grant and its history, and can change nothing.',
  },
];
