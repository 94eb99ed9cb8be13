import type { IToken } from 'chevrotain';
import { wordSet } from './keywords';
import { codeTokensOf, expectsName, isA, Name, spellingOf, spells, Text } from './lexer';
import { partsOfValue, textValue, wholeName } from './literals';
import type { SourceRef } from './statements';
import { MAX_NESTING, syntaxError, TOO_DEEP } from './syntax-error';

/** Functions whose own arguments are set apart by FROM. */
const FROM_FUNCTIONS = wordSet('EXTRACT TRIM SUBSTRING SUBSTR OVERLAY');
/** Words that a bracket may follow without being a call, and that are never a relation's alias. */
const SYNTAX_WORDS = wordSet(`
  ALL AND ANY AS BETWEEN BY CASE DISTINCT ELSE ELSEIF END EXCEPT EXISTS FROM HAVING IN INTERSECT IS JOIN LATERAL LIKE
  LIMIT MINUS NOT ON OR OVER PIVOT QUALIFY RETURN SELECT SOME TABLESAMPLE THEN UNION UNPIVOT USING VALUES WHEN WHERE WITH`);
const BEFORE_BY = wordSet('GROUP ORDER SORT CLUSTER DISTRIBUTE');
const QUERY_OPENINGS = wordSet('SELECT WITH FROM');
/** Statements of a procedure whose FROM is followed by no table. */
const WITHOUT_TABLES = wordSet('GRANT REVOKE SHOW FETCH');
const BEFORE_STATEMENT = wordSet('; BEGIN ATOMIC THEN ELSE DO LOOP REPEAT');
const AFTER_DO = wordSet('SELECT WITH SET INSERT UPDATE DELETE MERGE CALL IF CASE BEGIN CREATE WHILE LOOP REPEAT');
const BEFORE_DEFINED_TABLE = wordSet('CREATE REPLACE DROP EXTERNAL STREAMING DESCRIBE DESC ANALYZE REFRESH CACHE');
/** The words before the target of a write, longest first. */
const WRITES = `
  INSERT INTO TABLE, INSERT INTO, INSERT OVERWRITE TABLE, INSERT OVERWRITE, MERGE WITH SCHEMA EVOLUTION INTO, MERGE INTO,
  DELETE FROM, UPDATE, COPY INTO, TRUNCATE TABLE, ALTER TABLE, RESTORE TABLE, OPTIMIZE, VACUUM`
  .split(',')
  .map((phrase) => phrase.trim().split(' '));

const NOT_WRITES = [
  ['UPDATE', 'SET'],
  ['INSERT', 'OVERWRITE', 'DIRECTORY'],
  ['INSERT', 'OVERWRITE', 'LOCAL', 'DIRECTORY'],
];

/** What is known at one level of brackets. */
interface Level {
  /** A comma here is followed by a relation. */
  inFromList: boolean;
  /** The next USING is followed by a relation. */
  merging: boolean;
  /** FROM here belongs to a function such as `extract`. */
  inArguments: boolean;
  /** The common table expressions that this level has named. */
  named: string[];
}

/** Everything that a query, an expression or a procedure's body reads, writes or calls, with names as written. */
export function sourcesIn(body: string): SourceRef[] {
  return new SourceFinder(codeTokensOf(body)).find();
}

export function distinctSources(sources: Iterable<SourceRef>): SourceRef[] {
  const found = new Map<string, SourceRef>();
  for (const source of sources) {
    const key = `${source.privilege} ${source.name.toLowerCase()}`;
    if (!found.has(key) || !source.optional) found.set(key, source);
  }
  return [...found.values()];
}

/**
 * Walks a body once. It knows only as much SQL as tells a table from any other name, and where it is unsure it takes the
 * name for a table: one source too many is a visible error, and one too few is a wrong answer about access.
 */
class SourceFinder {
  private at = 0;
  private depth = 0;
  private readonly found: SourceRef[] = [];
  /** How many common table expressions or temporary views of each name are in scope. */
  private readonly localNames = new Map<string, number>();

  constructor(private readonly tokens: readonly IToken[]) {}

  find(): SourceRef[] {
    this.level({});
    if (this.at < this.tokens.length) this.refuse('This bracket closes nothing.');
    return distinctSources(this.found);
  }

  private get isBlock(): boolean {
    return this.tokens.slice(0, 4).some((token) => spellingOf(token) === 'BEGIN');
  }

  private word(ahead = 0): string {
    return spellingOf(this.tokens[this.at + ahead]);
  }

  private isName(ahead = 0): boolean {
    return isA(this.tokens[this.at + ahead], Name);
  }

  private isPlainName(ahead = 0): boolean {
    return this.isName(ahead) && !SYNTAX_WORDS.has(this.word(ahead));
  }

  private take(...phrase: string[]): boolean {
    const found = spells(this.tokens, this.at, phrase);
    if (found) this.at += phrase.length;
    return found;
  }

  private refuse(message: string): never {
    return syntaxError(message, (this.tokens[this.at] ?? this.tokens.at(-1))?.startOffset ?? 0);
  }

  private level(start: Partial<Level>): void {
    const level: Level = { inFromList: false, merging: false, inArguments: false, named: [], ...start };
    if (level.inFromList) this.relation();
    while (this.at < this.tokens.length && this.word() !== ')' && this.word() !== ']') this.step(level);
    this.endStatement(level);
  }

  private brackets(start: Partial<Level> = {}): void {
    if (++this.depth > MAX_NESTING) this.refuse(TOO_DEEP);
    this.at++;
    this.level(start);
    if (this.at >= this.tokens.length) this.refuse('A bracket is never closed.');
    this.at++;
    this.depth--;
  }

  private endStatement(level: Level): void {
    for (const name of level.named.splice(0)) this.countLocalName(name, -1);
    level.inFromList = level.merging = false;
  }

  private countLocalName(name: string, step: number): void {
    this.localNames.set(name, (this.localNames.get(name) ?? 0) + step);
  }

  private step(level: Level): void {
    if (this.word() === '(' || this.word() === '[') this.brackets();
    else if (this.take(';')) this.endStatement(level);
    else if (this.take('|', '>')) level.inFromList = false;
    else if (this.take(':', ':')) this.skipType();
    else if (level.inFromList && this.take(',')) this.relation();
    else if (!this.isName()) this.at++;
    else if (!this.canBeKeyword() || !(this.clause(level) || this.statement(level))) this.nameOrCall();
  }

  /** Not a field (`t.from`, `json:from`, `STRUCT<from: INT>`), and not a column or alias that ends a list item. */
  private canBeKeyword(): boolean {
    const afterNumber = /^\d+$/.test(this.word(-2));
    if (this.word(-1) === ':' || (this.word(-1) === '.' && !afterNumber)) return false;
    const isLabel =
      this.word(1) === ':' && this.tokens[this.at + 1]?.startOffset === (this.tokens[this.at]?.endOffset ?? 0) + 1;
    return !isLabel && !['.', ',', ')', '='].includes(this.word(1));
  }

  /** The commas of `MAP<STRING, INT>` are not those of a FROM list. */
  private skipType(): void {
    if (!['MAP', 'STRUCT', 'ARRAY'].includes(this.word()) || this.word(1) !== '<') return;
    this.at++;
    let open = 0;
    do open += { '<': 1, '>': -1 }[this.word() as '<' | '>'] ?? 0;
    while (++this.at < this.tokens.length && open > 0);
    if (open > 0) this.refuse('A type is never closed.');
  }

  /** Reads a part of a query, if one starts here. */
  private clause(level: Level): boolean {
    const afterOperator = expectsName(this.tokens[this.at - 1]);
    switch (this.word()) {
      case 'FROM':
        if (level.inArguments || this.word(1) === 'FROM') return false;
        if (this.word(-1) === 'DISTINCT' && ['IS', 'NOT'].includes(this.word(-2))) return false;
        return this.fromList(level);
      case 'JOIN':
        return !['FROM', 'JOIN'].includes(this.word(1)) && this.word(-1) !== 'AS' && this.fromList(level);
      case 'USING':
        if (!level.merging) return false;
        level.merging = false;
        this.at++;
        this.relation();
        return true;
      case 'SELECT':
        level.inArguments = false;
        if (this.word(-1) !== 'AS') level.inFromList = false;
        return false;
      case 'BY':
        if (BEFORE_BY.has(this.word(-1))) level.inFromList = false;
        return false;
      case 'WINDOW':
        if (!afterOperator && this.word(2) === 'AS') level.inFromList = false;
        return false;
      case 'DO':
        if (this.isBlock && !afterOperator && AFTER_DO.has(this.word(1))) this.endStatement(level);
        return false;
      case 'WITH':
        return this.commonTables(level);
      case 'VALUES':
        return this.rows();
      case 'LATERAL':
        return this.lateralView();
      case 'CLONE':
        return this.isBlock && !afterOperator && this.isPlainName(1) && this.wholeTable();
      case 'TABLE':
        return !BEFORE_DEFINED_TABLE.has(this.word(-1)) && this.wholeTable();
      default:
        return false;
    }
  }

  private fromList(level: Level): true {
    level.inFromList = true;
    this.at++;
    this.relation();
    return true;
  }

  /** Reads the opening of a procedure's statement, if one starts here. */
  private statement(level: Level): boolean {
    if (spells(this.tokens, this.at, ['EXECUTE', 'IMMEDIATE'])) this.refuseDynamic();
    if (BEFORE_STATEMENT.has(this.word(-1)) && this.isPlainName(1) && this.word() === 'USE') {
      this.refuse('A body cannot hold USE, which would change what its short names mean. Write full names.');
    }
    if (expectsName(this.tokens[this.at - 1])) return false;
    const opensStatement =
      this.isBlock && BEFORE_STATEMENT.has(this.word(-1)) && !expectsName(this.tokens[this.at - 2]);
    if (opensStatement && WITHOUT_TABLES.has(this.word())) {
      // After THEN the word may be a column in a CASE, whose subqueries and END must still be read.
      while (this.at < this.tokens.length && !['END', ';', '(', ')'].includes(this.word())) this.at++;
      return true;
    }
    if ((this.word() === 'TEMP' || this.word() === 'TEMPORARY') && ['VIEW', 'TABLE'].includes(this.word(1))) {
      return this.temporaryView(level);
    }
    return this.write(level);
  }

  /** Its name is local from the end of its statement, so that its own query still reads the real table of that name. */
  private temporaryView(level: Level): boolean {
    if (!['CREATE', 'REPLACE'].includes(this.word(-1)) || !this.isName(2)) return false;
    this.at += 2;
    const name = this.name().join('.').toLowerCase();
    if (++this.depth > MAX_NESTING) this.refuse(TOO_DEEP);
    while (this.at < this.tokens.length && ![';', ')', ']'].includes(this.word())) this.step(level);
    this.depth--;
    this.countLocalName(name, 1);
    return true;
  }

  private write(level: Level): boolean {
    const opening = WRITES.find((phrase) => spells(this.tokens, this.at, phrase) && this.isPlainName(phrase.length));
    if (!opening) return false;
    if (NOT_WRITES.some((phrase) => spells(this.tokens, this.at, phrase) && this.word(phrase.length) !== '.'))
      return false;
    this.at += opening.length;
    const parts = this.name();
    if (parts.length > 1 || !this.isTemporary(parts, level)) this.record('MODIFY', parts);
    level.merging = opening[0] === 'MERGE';
    level.inFromList = false;
    if (opening[0] === 'COPY') this.take('FROM');
    return true;
  }

  /** A write never goes to a common table expression, even to one of the same name. */
  private isTemporary(parts: readonly string[], level: Level): boolean {
    return this.isLocal(parts) && level.named.length === 0;
  }

  private isLocal([name = '', ...more]: readonly string[]): boolean {
    return more.length === 0 && (this.localNames.get(name.toLowerCase()) ?? 0) > 0;
  }

  private commonTables(level: Level): boolean {
    const recursive = this.word(1) === 'RECURSIVE' && this.opensCommonTable(2);
    if (!recursive && !this.opensCommonTable(1)) return false;
    this.at += recursive ? 2 : 1;
    const bringIntoScope = (name: string): void => {
      level.named.push(name);
      this.countLocalName(name, 1);
    };
    do {
      const name = wholeName(this.tokens[this.at++] as IToken).toLowerCase();
      if (recursive) bringIntoScope(name);
      const listsColumns = this.word() === '(' && !QUERY_OPENINGS.has(this.word(1));
      if (listsColumns) this.brackets();
      if (this.take('MAX', 'RECURSION', 'LEVEL')) this.at++;
      this.take('AS');
      if (this.word() !== '(') return true;
      this.brackets();
      if (!recursive) bringIntoScope(name);
    } while (this.take(',') && this.isName());
    return true;
  }

  private opensCommonTable(ahead: number): boolean {
    const opens = (...phrase: string[]): boolean => spells(this.tokens, this.at + ahead + 1, phrase);
    return this.isName(ahead) && (opens('AS', '(') || opens('(') || opens('MAX', 'RECURSION'));
  }

  private rows(): boolean {
    if (this.word(1) !== '(' && !isA(this.tokens[this.at + 1], Text) && !/^[\d-]/.test(this.word(1))) return false;
    this.at++;
    for (;;) {
      if (this.word() === '(') this.brackets();
      else while (this.word() === '-' || this.word() === '.' || this.isLiteral(0)) this.at++;
      if (this.word() !== ',' || !(this.word(1) === '(' || this.word(1) === '-' || this.isLiteral(1))) return true;
      this.at++;
    }
  }

  private isLiteral(ahead: number): boolean {
    return isA(this.tokens[this.at + ahead], Text) || /^(\d+|NULL|TRUE|FALSE)$/.test(this.word(ahead));
  }

  /** `LATERAL VIEW explode(x) t AS a, b`: these commas part the names of columns. */
  private lateralView(): boolean {
    if (!this.take('LATERAL', 'VIEW')) return false;
    this.take('OUTER');
    if (this.isName()) this.nameOrCall();
    if (this.isPlainName()) this.at++;
    if (!this.take('AS') && !(this.isPlainName() && this.word(1) === ',')) return true;
    if (this.isName()) this.at++;
    while (this.word() === ',' && this.isPlainName(1) && !['.', '('].includes(this.word(2))) this.at += 2;
    return true;
  }

  /** `TABLE t` as a query, `TABLE(t)` as an argument, or `CLONE t`. */
  private wholeTable(): boolean {
    if (this.word(1) !== '(' && !this.isPlainName(1)) return false;
    this.at++;
    this.relation();
    return true;
  }

  private relation(): void {
    if (this.word() === 'LATERAL' && this.word(1) !== '.') this.at++;
    if (this.word() === 'STREAM' && (this.word(1) === '(' || this.isPlainName(1))) this.at++;
    if (this.word() === 'TABLE' && (this.word(1) === '(' || this.isPlainName(1))) this.at++;
    if (this.word() === '(') {
      this.brackets({ inFromList: !QUERY_OPENINGS.has(this.word(1)) || this.word(2) === '.' });
    } else if (this.word() !== 'VALUES' || !this.rows()) {
      if (!this.isName()) this.refuse('Expected a table here. If a parameter names it, that parameter has no value.');
      const parts = this.name();
      if (this.word() === '(') this.call(parts);
      else if (!this.isLocal(parts)) this.record('SELECT', parts);
    }
    // An alias with its columns, which would otherwise read as a call.
    const as = this.word() === 'AS' ? 1 : 0;
    if (this.isPlainName(as) && this.word(as + 1) === '(' && this.word(as) !== 'TABLE') this.at += as + 1;
  }

  private nameOrCall(): void {
    if (SYNTAX_WORDS.has(this.word()) && this.word(1) !== '.') this.at++;
    else if (/^\d+$/.test(this.word())) this.at++;
    else {
      const parts = this.name();
      if (this.word() === '(') this.call(parts);
    }
  }

  private call(parts: string[]): void {
    const inArguments = parts.length === 1 && FROM_FUNCTIONS.has(this.word(-1));
    const isBuiltIn = parts.length === 1 || /^(system\.)?builtin\.[^.]+$/i.test(parts.join('.'));
    this.record('EXECUTE', parts, isBuiltIn);
    if (isBuiltIn && this.word(-1) === 'TABLE_CHANGES') this.tableNamedInText();
    this.brackets({ inArguments });
  }

  /** The argument of `table_changes('c.s.t', ...)`. */
  private tableNamedInText(): void {
    const argument = this.tokens[this.at + 1];
    if (!argument || !isA(argument, Text) || ![',', ')'].includes(this.word(2))) this.refuseDynamic();
    this.record('SELECT', partsOfValue(textValue(argument)));
  }

  private name(): string[] {
    if (this.word() === 'IDENTIFIER' && this.word(1) === '(') this.refuseDynamic();
    const parts = [wholeName(this.tokens[this.at++] as IToken)];
    for (; this.word() === '.' && this.isName(1); this.at += 2)
      parts.push(wholeName(this.tokens[this.at + 1] as IToken));
    return parts;
  }

  private refuseDynamic(): never {
    return this.refuse('This body builds names or statements as it runs, so Grantline cannot tell what it reads.');
  }

  private record(privilege: SourceRef['privilege'], parts: readonly string[], optional = false): void {
    // Files read by their path, as in parquet.`s3://bucket/x`, are no securable.
    if (parts.length === 2 && parts[1]?.includes('/')) return;
    // Joined as it stands, `a.b` would become another object's name. No name holds a space, so this one finds nothing.
    const name = parts.map((part) => part.replaceAll('.', ' ')).join('.');
    this.found.push(optional ? { privilege, name, optional } : { privilege, name });
  }
}
