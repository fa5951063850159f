import { ISO_FORMAT } from '../expression/formats/date-reader';
import { printExpression } from '../expression/print';
import { callOf, columnOf, columnsIn, type Expr, matchesPattern, textOf } from '../expression/tree';

export const ISO_TIME = String.raw`([01]\d|2[0-3]):[0-5]\d(:[0-5]\d([.,]\d+)?)?(Z|[+-](0\d|1[0-4])(:?[0-5]\d)?)?`;

/**
 * What follows the day where a contract gives no format. The standard's default has a time even for a date, which in
 * version 3.0 is the only such type. A space may stand for the T, as it does in a workbook's or Parquet's times.
 */
const AFTER_DAY = { date: `([T ]${ISO_TIME})?`, timestamp: `[T ]${ISO_TIME}` };

export type IsoType = keyof typeof AFTER_DAY;

export function isIso(column: string, type: IsoType): Expr {
  const [from, length] = ['1', '10'].map((value): Expr => ({ kind: 'number', value })) as [Expr, Expr];
  const isDay = callOf('IS_DATE', callOf('SUBSTR', columnOf(column), from, length), textOf(ISO_FORMAT));
  return { kind: 'logic', op: 'AND', args: [isDay, matchesPattern(column, `.{10}${AFTER_DAY[type]}`)] };
}

/** The column and the type of a condition that `isIso` made. */
export function isoRuleIn(expr: Expr): { column: string; type: IsoType } | undefined {
  const [column = ''] = columnsIn(expr);
  const isMade = (type: IsoType): boolean => printExpression(isIso(column, type)) === printExpression(expr);
  const type = (Object.keys(AFTER_DAY) as IsoType[]).find(isMade);
  return type && { column, type };
}
