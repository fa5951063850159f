import type { Entry } from '../entry';
import { COLUMNS, DATES } from './relations';
import { TABLES } from './tables';
import { LENGTHS, PATTERNS } from './text';
import { NUMBERS, PRESENCE, SETS } from './values';

export const READY: readonly Entry[] = [PRESENCE, SETS, NUMBERS, LENGTHS, PATTERNS, DATES, COLUMNS, TABLES].flat();
