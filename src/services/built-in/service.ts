import type { Sql } from '../../database/sql';
import type { Category, NamedEntry } from '../definition';

/** Values by name. Every name of the definition is there; an empty cell or an unset parameter is ''. */
export type Values = Readonly<Record<string, string>>;

/** A value for each of the definition's `outputColumns`. One that is left out is empty. */
export type Answer = { tag_value: string; tag_category: Category } & Record<string, string>;

export interface Cleanser {
  /** Where the database does the work: its finding about the first input's cell, as text. */
  inDatabase?: (cell: Sql) => Sql;
  /** It is called once for each distinct input, so it must depend on nothing else, and it must not throw. */
  cleanse: (inputs: Values, finding?: string) => Answer;
}

interface Documented extends NamedEntry {
  description: string;
}

export interface BuiltInParameter extends Documented {
  /** What an unset or empty parameter means. */
  default?: string;
  /** Its only values, in any case. */
  choices?: string[];
  /** It stands in for a value that cannot be cleansed, so setting it is a reason to keep INVALID rows. */
  isDefaultValue?: boolean;
  /** Why it cannot have this value, as a full sentence. The node is then refused. It is not asked about ''. */
  problem?(value: string): string | undefined;
}

/** A service of the DQCore workspace. Its definition is part of every start-up, so its libraries come with `load`. */
export interface BuiltIn {
  name: string;
  /** For the steward: "Email address". */
  label: string;
  description: string;
  /** An optional one needs no column. */
  inputColumns: (Documented & { isOptional?: boolean })[];
  outputColumns: Documented[];
  parameters: BuiltInParameter[];
  /** A rejected row's message gives its tag's description. */
  tags: (Documented & { category: Category })[];
  /**
   * Imports its code. It may refuse, with a SluiceError, parameters that only its library can judge. `unused` are
   * the further `out_` outputs that go to no column, so that no part of a value is moved there and lost.
   */
  load(parameters: Values, unused?: readonly string[]): Promise<Cleanser>;
}
