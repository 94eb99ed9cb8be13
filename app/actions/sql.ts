'use server';

import { action } from '@/lib/http/action';
import { executeSql, sqlInput } from '@/lib/sql/execute';

const PAGE_ROW_LIMIT = 10_000;

export const runSql = action(sqlInput, (caller, input) => executeSql(caller, input, { rowLimit: PAGE_ROW_LIMIT }));
