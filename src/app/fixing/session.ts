import { createContext, use, useEffect, useMemo, useState } from 'react';
import { isCancellation } from '../../errors/sluice-error';
import type { RowSelection, ErrorFilter } from '../../run/fixing/listing';
import type { NewValue, FixEffect } from '../../run/fixing/trial';
import { engine } from '../engine/client';
import type { MendRef } from '../engine/fixing';
import { useLoaded } from '../results/use-loaded';

/** What all parts of the Fix errors view go by. */
export interface Session {
  of: Required<MendRef>;
  columns: string[];
}

export const SessionContext = createContext<Session | undefined>(undefined);

export const useSession = (): Session => use(SessionContext) as Session;

const TYPING_PAUSE = 200;

/** `text`, once it has stayed the same for a moment. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export interface Tried {
  /** Only ever that of the value as it stands. */
  trial?: FixEffect;
  isWaiting: boolean;
}

export function useTrial(rows: ErrorFilter & RowSelection, value: NewValue | undefined): Tried {
  const { of } = useSession();
  const asked = value ? JSON.stringify([rows, value]) : '';
  const settled = useSettled(asked);
  const load = useMemo(
    () => (settled ? () => engine().tryFix(of, ...(JSON.parse(settled) as [ErrorFilter, NewValue])) : undefined),
    [of, settled],
  );
  const { value: trial, error, isWaiting } = useLoaded(load);
  if (!asked || (error && !isCancellation(error))) return { isWaiting: false };
  return isWaiting || settled !== asked ? { isWaiting: true } : { trial, isWaiting: false };
}
