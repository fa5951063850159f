import type { DecimalMark } from '../expression/column';

/** The true numbers of a workbook, JSON or Parquet. They get the source's decimal mark, by which rules will read them. */
export class TypedNumbers {
  /** Those that hold one with decimals. */
  readonly columns = new Set<number>();

  constructor(private readonly mark: DecimalMark = '.') {}

  /** `number` is written with a point. */
  cell(number: string, column: number): string {
    if (!number.includes('.')) return number;
    this.columns.add(column);
    return this.mark === '.' ? number : number.replace('.', this.mark);
  }
}
