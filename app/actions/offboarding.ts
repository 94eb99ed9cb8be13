'use server';

import { action } from '@/lib/http/action';
import { offboard, offboardInput } from '@/lib/offboarding/offboard';

export const offboardLeaver = action(offboardInput, offboard);
