import type { Grid, GridRecord } from '../grid';
import type { Visitor } from './walker';

type Shape = 'an object' | 'a list' | 'a single value';
/** A bare value is a number, `true` or `false`. */
type Member = [key: string | undefined, text: string, isBare?: boolean];

/** Makes a record of each whole value that it visits. What is nested in one becomes a cell of JSON text. */
export class RecordBuilder implements Visitor {
  #records: GridRecord[] = [];
  readonly #columns = new Map<string, number>();
  #objects = 0;
  /** For each column, the number of the last object that had its key. */
  readonly #lastSeenIn: number[] = [];
  #members: Member[] = [];
  #depth = 0;
  #nested = '';
  #isFirstInside = true;

  /** Every record must have the `shape`; without one, that of the first. */
  constructor(
    private readonly grid: Omit<Grid, 'batches'>,
    private shape?: Shape,
  ) {}

  open(isList: boolean, key: string | undefined): void {
    if (this.#depth === 1) this.#members.push([key, '']);
    if (this.#depth++ > 0) this.#nest(isList ? '[' : '{', this.#depth > 2 ? key : undefined);
    this.#isFirstInside = true;
  }

  close(isList: boolean): void {
    if (--this.#depth === 0) return this.#finish(isList ? 'a list' : 'an object');
    this.#nested += isList ? ']' : '}';
    this.#isFirstInside = false;
    if (this.#depth > 1) return;
    this.#members.at(-1)![1] = this.#nested;
    this.#nested = '';
  }

  value(text: string, isString: boolean, key: string | undefined): void {
    if (this.#depth > 1) return this.#nest(isString ? JSON.stringify(text) : text, key);
    const isNull = !isString && text === 'null';
    if (this.#depth === 0 && isNull) return void this.#records.push({ cells: [] });
    this.#members.push([this.#depth === 0 ? 'value' : key, isNull ? '' : text, !isString]);
    if (this.#depth === 0) this.#finish('a single value');
  }

  /** The length of the nested value that is being put together. */
  get unfinished(): number {
    return this.#nested.length;
  }

  /** The records since the last call. */
  take(): GridRecord[] {
    return this.#records.splice(0);
  }

  /** Forgets a record that was begun, and all columns but the first `known`. */
  reset(known: number): void {
    for (const name of this.grid.names!.splice(known)) this.#columns.delete(name);
    [this.#records, this.#members, this.#depth, this.#nested] = [[], [], 0, ''];
  }

  #nest(text: string, key: string | undefined): void {
    if (this.#nested !== '' && !this.#isFirstInside) this.#nested += ',';
    this.#nested += key === undefined ? text : `${JSON.stringify(key)}:${text}`;
    this.#isFirstInside = false;
  }

  #finish(shape: Shape): void {
    const members = this.#members;
    this.#members = [];
    // Lists are rows as a sheet has them, with the header among them.
    if (this.shape === undefined && shape === 'a list') this.grid.names = undefined;
    this.shape ??= shape;
    const unreadable = (why: string): GridRecord => ({
      unreadable: `${why}: ${members.map(([key, text]) => (key === undefined ? text : `${key}: ${text}`)).join(', ')}`,
    });
    if (shape !== this.shape)
      this.#records.push(unreadable(`This record is ${shape}, where ${this.shape} is expected`));
    else if (shape === 'a list')
      this.#records.push({ cells: members.map((member, column) => this.#cell(member, column)) });
    else this.#records.push(this.#byName(members) ?? unreadable('This record has a key twice'));
  }

  #cell([, text, isBare]: Member, column: number): string {
    return isBare ? this.grid.numbers!.cell(text, column) : text;
  }

  #byName(members: Member[]): GridRecord | undefined {
    // An object with no key is a record all the same.
    const cells = [''];
    const record = ++this.#objects;
    let column: number | undefined = -1;
    for (const member of members) {
      const key = member[0]!;
      // Most records have their keys in one order, and to compare a text is quicker than to look it up.
      column = this.grid.names![column + 1] === key ? column + 1 : this.#columns.get(key);
      if (column === undefined) this.#columns.set(key, (column = this.grid.names!.push(key) - 1));
      if (this.#lastSeenIn[column] === record) return undefined;
      this.#lastSeenIn[column] = record;
      // A list with gaps is many times slower.
      while (cells.length < column) cells.push('');
      cells[column] = this.#cell(member, column);
    }
    return { cells };
  }
}
