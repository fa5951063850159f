import { useEffect, useState } from 'react';
import { type Problem, problemOf } from '../../errors/sluice-error';
import { parseExpression } from '../../expression/parse';
import type { Expr } from '../../expression/tree';

export interface Parsed {
  /** The text that this is the answer for. It lags behind the typing. */
  text: string;
  expr?: Expr;
  problem?: Problem;
}

const TYPING_PAUSE = 120;

/** A condition's tree or its mistake, as far as that shows without any data. */
export function useParsed(text: string): Parsed | undefined {
  const [parsed, setParsed] = useState<Parsed>();
  const isEmpty = text.trim() === '';
  useEffect(() => {
    if (isEmpty) return undefined;
    let isWanted = true;
    const parse = async (): Promise<void> => {
      const answer = await parseExpression(text).then(
        (expr) => ({ expr }),
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (isWanted) setParsed({ text, ...answer });
    };
    const timer = setTimeout(() => void parse(), TYPING_PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text, isEmpty]);
  return isEmpty ? undefined : parsed;
}
