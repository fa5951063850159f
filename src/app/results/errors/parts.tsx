import { Recycle } from 'lucide-react';
import type { ReactElement } from 'react';
import { shortened } from '../../../errors/wording';
import { CellText } from '../../grid/CellText';
import type { ErrorLine } from '../error-table';
import styles from './parts.module.css';

interface ValueProps {
  text: string | null | undefined;
  /** Marks it as offending. */
  tone?: ErrorLine['tone'];
  longest?: number;
}

/** A cell on as many lines as it needs, with its stray white space drawn. */
export function Value({ text, tone, longest = Infinity }: ValueProps): ReactElement {
  return (
    <span className={styles.value} data-tone={tone} data-part="value">
      <CellText text={shortened(text ?? '', longest)} whole bare />
    </span>
  );
}

export function TypeTag({ line: { word, tone } }: { line: ErrorLine }): ReactElement | null {
  return word ? (
    <>
      <span className={styles.tag} data-tone={tone}>
        {word}
      </span>{' '}
    </>
  ) : null;
}

export function RecycledTag(): ReactElement {
  return (
    <>
      <span className={styles.tag} title="It came back from the error table, so its row number is past the file’s end.">
        <Recycle aria-hidden />
        Recycled
      </span>{' '}
    </>
  );
}
