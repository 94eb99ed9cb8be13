import type { IToken } from 'chevrotain';
import { spellingOf, spells } from './lexer';

/** How the statements that say nothing about access begin. Anything else that the grammar lacks is an error. */
const OPENINGS = `
  INSERT INTO, INSERT OVERWRITE, UPDATE, DELETE FROM, MERGE INTO, MERGE WITH, COPY INTO, LOAD DATA, TRUNCATE TABLE,
  APPLY CHANGES, SELECT, WITH, VALUES, TABLE, FROM, EXPLAIN, CALL, BEGIN, START TRANSACTION, COMMIT, OPTIMIZE, VACUUM,
  ANALYZE TABLE, ANALYZE TABLES, REFRESH, RESTORE, REORG TABLE, REPAIR TABLE, MSCK REPAIR TABLE, FSCK REPAIR TABLE,
  CONVERT TO DELTA, GENERATE, CACHE, UNCACHE TABLE, CLEAR CACHE, LIST, PUT, GET, REMOVE WIDGET, DECLARE, RESET,
  SET VAR, SET VARIABLE, SET TIME ZONE, SET RECIPIENT, CREATE BLOOMFILTER INDEX, DROP BLOOMFILTER INDEX,
  CREATE TEMP, CREATE TEMPORARY, CREATE GLOBAL TEMP, CREATE GLOBAL TEMPORARY, CREATE OR REPLACE TEMP,
  CREATE OR REPLACE TEMPORARY, CREATE OR REPLACE GLOBAL TEMP, CREATE OR REPLACE GLOBAL TEMPORARY, DROP TEMP,
  DROP TEMPORARY, SHOW CREATE TABLE, SHOW COLUMNS, SHOW PARTITIONS, SHOW TBLPROPERTIES, SHOW TABLE EXTENDED,
  SHOW CURRENT, DESCRIBE HISTORY, DESCRIBE DETAIL, DESCRIBE QUERY, DESC HISTORY, DESC DETAIL, DESC QUERY`
  .split(',')
  .map((phrase) => phrase.trim().split(' '));

export const SKIPPED_VERBS: readonly string[] = [...new Set(OPENINGS.map(([verb]) => verb as string))];

/** The keywords that open this statement, if it is one to skip. */
export function skippedOpening(tokens: readonly IToken[]): string | undefined {
  const first = spellingOf(tokens[0]);
  if (first === '(') return 'SELECT';
  // A setting, and not SET TAG or a mistyped form of it.
  if (first === 'SET' && (tokens.length <= 2 || ['.', '='].includes(spellingOf(tokens[2])))) {
    return ['CATALOG', 'TAG'].includes(spellingOf(tokens[1])) ? undefined : 'SET';
  }
  const opening = OPENINGS.find((phrase) => phrase[0] === first && spells(tokens, 0, phrase));
  // `DESCRIBE history.orders` describes a table.
  if (opening && first.startsWith('DESC') && ['.', undefined].includes(tokens[2]?.image)) return undefined;
  return opening?.join(' ');
}
