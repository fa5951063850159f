import type { ColumnType } from '../expression/column';
import type { FlowNode } from '../nodes/kind';
import type { Tally } from '../run/fixing/look-alikes';
import type { CellReading } from '../run/results';

export type { Tally };

/** Some of a column's cells that deserve a look. */
export interface Finding {
  rows: number;
  /** How many different values those rows hold. */
  values: number;
  /** The commonest few. */
  examples: Tally[];
}

/** A bar holds what is at least `from` and below `to`: plain numbers, or ISO dates. An open end is left out. */
export interface Bar {
  from?: string;
  to?: string;
  rows: number;
}

/** How the values of a number or date column lie. */
export interface Spread {
  /** Of equal width. They cover all but the far-out values, which would squeeze the rest into one bar. */
  bars: Bar[];
  below?: Bar;
  above?: Bar;
  /** Values of the column, as plain numbers or ISO dates. */
  quantiles: Record<'min' | 'p1' | 'p5' | 'p25' | 'median' | 'p75' | 'p95' | 'p99' | 'max', string>;
}

/** A column's values, for a comparison: all of them, or where they are too many a sample. See value-list.ts. */
export interface ValueList {
  /** It has every value whose lot is below this. */
  lots: number;
  /** Differs where another version of the database has drawn the lots differently. */
  hashing: string;
  /** `LOT ROWS VALUE` for each. */
  lines: string;
}

export interface ColumnProfile {
  name: string;
  type: ColumnType;
  /** How its cells were read. Where the type is in doubt, this is the likelier way. */
  reading: CellReading;
  /** `INTEGER`, `VARCHAR(50)`, `DATE` and so on. */
  sqlType: string;
  filled: number;
  empty: number;
  /** Without NULL, as are all the figures below. */
  distinct: number;
  /** As the cells spell them. In a number or date column, misfits are left out. */
  min?: string;
  max?: string;
  /** Up to 30 values, ties in value order. */
  commonest: Tally[];
  /** Up to 10. */
  rarest: Tally[];
  /** For text and whole numbers, where `commonest` does not have them all. */
  valueList?: ValueList;
  /** In characters, for a column with values. */
  lengths?: { min: number; max: number; total: number; maxTrimmed: number };
  /** For a number column, as exact text. The average has at most two decimals, and four among percentages. */
  sum?: string;
  average?: string;
  spread?: Spread;
  /** The commonest 10. `9` is a digit, `a` small letters, `A` a capital and `AA` several. */
  shapes: Tally[];
  shapeCount: number;
  /** Values that appear in more than one row; `rows` counts every copy. */
  repeated: Finding;
  /** Values that are not of the column's type. */
  misfits: Finding;
  /** Values with white space at an end. */
  straySpaces: Finding;
  /** Values that differ from another only in case; `rows` counts every spelling. */
  caseVariants: Finding;
}

export interface TableProfile {
  /** A file's name without its ending (with the sheet's, where a workbook has several), or a stored table's name. */
  name: string;
  /** The file's folder, on the command line. */
  schema: string;
  bytes: number;
  /** The readable rows. */
  rows: number;
  unreadable: number;
  columns: ColumnProfile[];
  /** Rows that are the same in every column: every copy, and how many different ones they are. */
  duplicates: { rows: number; groups: number };
  /** Columns, or pairs of them, that are filled in and unique in every row. */
  keys: string[][];
}

export interface ColumnRef {
  /** The profile's name for the table. */
  table: string;
  schema: string;
  column: string;
}

/** How well a child's column finds its values in a parent's. Values compare as text, as in a foreign key. */
export interface Relationship {
  child: ColumnRef;
  parent: ColumnRef;
  /** The parent's different keys, and how many of them a child uses. */
  keys: number;
  usedKeys: number;
  /** The child's filled cells, and how many of them the parent lacks. */
  filled: number;
  invalid: number;
  /** Up to 10 of each, with the child's rows. */
  used: Tally[];
  unused: Tally[];
  invalidValues: Tally[];
}

export interface Suggestion {
  /** A rule with no `from`. Its name may be taken in the flow: pass it through `freshName`. */
  node: FlowNode;
  /** The column that it is listed under. */
  column: string;
  /** "ZipCode is 5 digits". */
  words: string;
  /** "Catches values like 3x957". */
  reason: string;
  /** The rows that it would reject by itself, counted by the engine. */
  rejects: number;
  /** Whether the data speaks for it. Otherwise it merely suits a column of this kind. */
  isFounded: boolean;
  /** From 0 to 1, how strongly the data says that the rows it finds are wrong. Suggestions are ranked by it. */
  evidence: number;
}

/** A relationship between two sources of a flow, with the foreign key that would check it. */
export interface FoundRelationship extends Relationship {
  /** The child's source, which the rule belongs after. */
  source: string;
  suggestion: Suggestion;
}

/** What can be clicked in a profile. `viewOf` in views.ts turns it into a grid's view. */
export type Picked =
  | { what: 'duplicates' }
  | { what: 'empty' | 'filled' | 'repeated' | 'misfits' | 'straySpaces' | 'caseVariants'; column: number }
  | { what: 'value' | 'shape'; column: number; value: string }
  | { what: 'bar'; column: number; bar: Bar };

/** One figure in two profiles, ready to show. */
export interface FigureChange {
  label: string;
  /** The value or shape that the figure is of. */
  value?: string;
  before: string;
  after: string;
  /** Whether it moved by more than chance, and by enough to matter. */
  hasMoved: boolean;
}

/** The values that only one of two columns has. */
export interface Turnover {
  /** Up to 200, the commonest first. The other column surely lacks each. */
  values: string[];
  count: number;
  precision: 'exact' | 'about' | 'at least';
  hasMoved: boolean;
}

export interface ColumnComparison {
  name: string;
  /** One is missing where only the other table has the column. */
  before?: ColumnProfile;
  after?: ColumnProfile;
  /** Those worth showing. */
  changes: FigureChange[];
  newValues?: Turnover;
  goneValues?: Turnover;
  /** Only `moved` is an alarm. The others say why there is none. */
  verdict: 'moved' | 'same' | 'chance' | 'few' | 'ids' | 'later' | 'period' | 'sample' | 'commonest';
}

/** What `compareProfiles` in compare.ts gives. */
export interface Comparison {
  changes: FigureChange[];
  columns: ColumnComparison[];
}

/** The job's steps in their order, as `Progress.label` and `Step.label` name them. */
export const PROFILE_STEPS = {
  metadata: 'Read the metadata',
  choose: 'Choose the file',
  cells: 'Check the cell count',
  profile: 'Profile',
  store: 'Store the report',
} as const;

export const DEFAULT_MAX_CELLS = 250_000_000;
