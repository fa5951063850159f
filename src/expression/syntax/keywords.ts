const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

/** Functions that are written without brackets. */
export const BARE_FUNCTIONS = words('SYSDATE SYSTIMESTAMP CURRENT_DATE CURRENT_TIMESTAMP LOCALTIMESTAMP');

/** Words that are a value in themselves. */
export const CONSTANTS = words('NULL TRUE FALSE');

/** Words that stand between two values. */
export const JOINERS = words('AND OR IN BETWEEN LIKE ILIKE ESCAPE WHEN THEN ELSE FROM FOR');

/** Functions with words between their arguments, which PostgreSQL's grammar must see by name. */
export const WORDED_FUNCTIONS = words('CAST EXTRACT TRIM SUBSTRING POSITION');

export const TRIM_SIDES = words('LEADING TRAILING BOTH');

/** Names that are safest in quotes, although most are also understood without. */
export const RESERVED = new Set([
  ...BARE_FUNCTIONS,
  ...CONSTANTS,
  ...JOINERS,
  ...TRIM_SIDES,
  ...words('NOT IS CASE END AS DISTINCT SELECT WHERE'),
]);
