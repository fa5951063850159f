import type { ReactElement } from 'react';
import { shortened } from '../../errors/wording';
import styles from './Cell.module.css';

/** White space that would not show: at either end, in a run, or of another kind than the plain space. */
const UNSEEN = /(^\s+|\s+$|\s{2,}|[^\S ]|\u200B)/;
const SIGNS: Record<string, string> = { ' ': '·', '\t': '→' };
const LONGEST = 400;

interface CellTextProps {
  text: string | null;
  /** Otherwise it is one line, and a long one is cut. */
  whole?: boolean;
  /** A whole text goes without its box. */
  bare?: boolean;
}

/** A cell's text with its stray white space drawn. */
export function CellText({ text, whole, bare }: CellTextProps): ReactElement {
  if (!text) return <span className={styles.empty}>empty</span>;
  const parts = (whole ? text : shortened(text, LONGEST)).split(UNSEEN);
  const drawn = (space: string): string =>
    space.replaceAll(/\r\n|[^]/g, (sign) => (/[\r\n]/.test(sign) ? `↵${whole ? '\n' : ''}` : (SIGNS[sign] ?? '°')));
  return (
    <span className={whole ? styles.whole : styles.text} data-bare={bare}>
      {parts.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <span key={index} className={styles.space}>
            {drawn(part)}
          </span>
        ),
      )}
    </span>
  );
}
