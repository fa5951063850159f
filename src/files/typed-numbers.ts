import type { DecimalMark } from '../expression/column';

/** The true numbers of a workbook, JSON or Parquet. They get the source's decimal mark, by which rules will read them. */
export class TypedNumbers {
  /** Those that hold one with decimals. */
  readonly columns = new Set<number>();

  constructor(private readonly mark: DecimalMark = '.') {}

  /** A sheet's number as it is shown, which may be as a date, a time or a code. */
  shown(text: string, column: number): string {
    return /:|\.\d+\./.test(text) ? text : this.cell(text, column);
  }

  /** `number` is written with a point. */
  cell(number: string, column: number): string {
    if (!number.includes('.')) return number;
    this.columns.add(column);
    return this.mark === '.' ? number : number.replace('.', this.mark);
  }
}
