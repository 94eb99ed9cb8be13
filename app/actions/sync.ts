'use server';

import * as drift from '@/lib/connector/drift/decide';
import * as status from '@/lib/connector/status';
import { action } from '@/lib/http/action';
import { runtime } from '@/lib/server/runtime';

export const requestSync = action(status.requestSyncInput, (caller, input) =>
  status.requestSync(caller, runtime().upstream, input),
);
export const setSyncSchedule = action(status.scheduleInput, status.setSchedule);
export const acceptDrift = action(drift.acceptDriftInput, drift.acceptDrift);
export const revertDrift = action(drift.revertDriftInput, drift.revertDrift);
