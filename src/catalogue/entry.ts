import { isMatch } from '../errors/wording';
import { sameName } from '../expression/column';
import { type Answers, type Blank, BLANKS, filledIn, type RuleKeys } from './blanks';

interface Example {
  answers: Answers;
  /** Rows, as a cell for each column among the answers. For a check of the table, each list is a whole table. */
  passing: string[][];
  failing: string[][];
}

/** A rule that the catalogue offers. */
export interface Entry {
  id: string;
  title: string;
  group: string;
  kind: string;
  /** What else a search finds it by. */
  words: string;
  description?: string;
  blanks: Blank[];
  example?: Example;
  /** It needs every blank answered, and refuses an answer that does not fit. */
  make: (answers: Answers) => Promise<RuleKeys>;
}

/** In `passing` and `failing`, a bar stands between cells. The answers say which blanks there are, and in which order. */
export type Ready = [
  title: string,
  words: string,
  template: RuleKeys,
  answers: { [Key in keyof typeof BLANKS]?: string | string[] },
  passing: string[],
  failing: string[],
];

export const where = (condition: string): RuleKeys => ({ kind: 'condition', where: condition });

export function entriesOf(group: string, rules: readonly Ready[]): Entry[] {
  return rules.map(([title, words, template, answers, passing, failing]) => {
    const blanks = (Object.keys(answers) as (keyof typeof BLANKS)[]).map((key) => {
      const [label, type] = BLANKS[key];
      return { key, label, type };
    });
    const cells = (rows: string[]): string[][] => rows.map((row) => row.split('|'));
    const example = { answers, passing: cells(passing), failing: cells(failing) };
    const make = async (given: Answers): Promise<RuleKeys> => filledIn(template, blanks, given);
    return { id: title, title, group, kind: template.kind, words, blanks, example, make };
  });
}

export const isColumnBlank = ({ type }: Blank): boolean => type === 'column' || type === 'columns';

/** A saved rule keeps its own columns where the file has them. Unless `column` is one of them, it gets the first free blank. */
export function firstAnswers({ blanks }: Entry, columns: readonly string[], column?: string): Answers {
  const answers: Answers = Object.fromEntries(
    blanks.map(({ key, usual }) => [key, columns.find((name) => usual !== undefined && sameName(name, usual))]),
  );
  if (column === undefined || Object.values(answers).includes(column)) return answers;
  const fitting = blanks.filter(isColumnBlank);
  const blank = fitting.find(({ key }) => answers[key] === undefined) ?? fitting[0];
  return blank ? { ...answers, [blank.key]: blank.type === 'columns' ? [column] : column } : answers;
}

/** The headers of an entry's example. */
export const exampleColumns = ({ blanks, example }: Entry): string[] =>
  blanks.filter(isColumnBlank).flatMap(({ key }) => example?.answers[key] ?? []);

/** The entries that have every word, those with all of them in their title first. */
export function entriesMatching(entries: readonly Entry[], query: string): Entry[] {
  const hasAll = (text: string): boolean => isMatch(text, query);
  const spellings = (text: string): string => `${text} ${text.replaceAll('_', '')}`;
  return entries
    .filter((entry) => hasAll(`${entry.title} ${entry.group} ${spellings(entry.words)}`))
    .sort((a, b) => Number(hasAll(b.title)) - Number(hasAll(a.title)));
}
