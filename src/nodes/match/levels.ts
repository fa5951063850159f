/** How alike two cells are, from best to worst. SQL knows a level by its place here. */
export const LEVELS = [
  'same',
  'slip',
  'digit',
  'close',
  'inside',
  'swapped',
  'partly',
  'different',
  'numbered',
] as const;

export type Level = (typeof LEVELS)[number];

export const LEVEL = Object.fromEntries(LEVELS.map((level, place) => [level, place])) as Record<Level, number>;

/** The levels of a pair, from a text with a digit for each column, and a dash where a cell is empty. */
export const levelsIn = (digits: string): (number | undefined)[] =>
  digits.split('').map((digit) => (digit === '-' ? undefined : Number(digit)));

/** Only a pair with this score is rejected or merged unasked. */
export const VERY_LIKELY = 0.99;

/** The scores from which a pair may count as a match: the stops of the slider. */
export const THRESHOLDS = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, VERY_LIKELY] as const;

export const USUAL_THRESHOLD = 0.7;
