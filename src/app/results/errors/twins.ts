import { useEffect, useState } from 'react';
import { isCancellation } from '../../../errors/sluice-error';
import { NO_TWINS, type Twin, type Twins } from '../../../run/inspection/twins';
import { engine } from '../../engine/client';
import { notifyOf } from '../../ui/notices';
import { type ErrorLine, rowAndFile } from '../error-table';
import type { ErrorSheet } from './sheet';

/** A line that is scrolled past sooner than this asks for nothing. */
const PAUSE = 80;

const known = new WeakMap<ErrorLine['cells'], Twins>();

/** A primary key's other error is that it is empty. */
export const isDuplicate = ({ constraintType, marks, cells }: ErrorLine, { nullMarkers }: ErrorSheet): boolean =>
  (constraintType === 'PK' || constraintType === 'AK') &&
  marks.every((place) => cells[place]?.trim() && !nullMarkers.includes(cells[place]));

/** The twins of a duplicate, once they are found. */
export function useTwins({ cells, marks }: ErrorLine, { id }: ErrorSheet): Twins | undefined {
  const [found, setFound] = useState<{ cells: ErrorLine['cells']; twins: Twins }>();
  useEffect(() => {
    if (known.has(cells)) return undefined;
    const timer = setTimeout(async () => {
      try {
        known.set(cells, await engine().twins(id, { cells, marks }));
      } catch (error) {
        if (!isCancellation(error)) notifyOf(error);
      }
      setFound({ cells, twins: known.get(cells) ?? NO_TWINS });
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [cells, marks, id]);
  return found?.cells === cells ? found.twins : known.get(cells);
}

export function whereIs({ isLoaded, cells }: Twin, { lineOf }: ErrorSheet): string {
  if (isLoaded) return 'in the target';
  const line = lineOf({ cells: cells.map((cell) => cell ?? null), marks: [] });
  return `${line.isRecycled ? 'recycled row' : 'row'} ${rowAndFile(line)}, rejected`;
}

/** The places of the cells that a twin has, and that are not the line's. */
export const differences = (line: ErrorLine, { cells }: Twin, { places }: ErrorSheet): number[] =>
  places.data.filter((place) => cells[place] !== undefined && (cells[place] ?? '') !== (line.cells[place] ?? ''));
