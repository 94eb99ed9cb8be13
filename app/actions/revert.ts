'use server';

import { action } from '@/lib/http/action';
import { revert, revertInput } from '@/lib/revert/revert';

export const revertEntry = action(revertInput, (caller, input) => revert(caller, input));
