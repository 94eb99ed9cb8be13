'use server';

import { dismissFinding, dismissInput, fixFinding, fixInput, restoreFinding } from '@/lib/findings/act';
import { findingKeyInput } from '@/lib/findings/view';
import { action } from '@/lib/http/action';

export const dismiss = action(dismissInput, dismissFinding);
export const restore = action(findingKeyInput, restoreFinding);
export const applyFix = action(fixInput, fixFinding);
