import { type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { ReturnedEdit } from '../../run/fixing/returned';
import { WasTo } from '../fixing/Pieces';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './sharing.module.css';

const AT_A_TIME = 200;

const CAVEATS: Record<NonNullable<ReturnedEdit['caveat']>, string> = {
  respelled: 'The spreadsheet may have done this',
  corrected: 'Changed here since the file was sent',
  disputed: 'Another line gives another value',
  ambiguous: 'It can be read in two ways; tick one',
};

interface EditsProps {
  edits: ReturnedEdit[];
  isTaken: (edit: ReturnedEdit) => boolean;
  onFlip: (edit: ReturnedEdit) => void;
}

export function ReturnedEdits({ edits, isTaken, onFlip }: EditsProps): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  return (
    <div className={styles.table}>
      <table aria-label="Changed cells">
        <thead>
          <tr>
            {['Take', 'Row', 'Record', 'Column', 'Change', 'Note'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {edits.slice(0, most).map((edit) => (
            <tr key={JSON.stringify(edit)}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Take ${edit.column} in row ${edit.number}`}
                  checked={isTaken(edit)}
                  onChange={() => onFlip(edit)}
                />
              </td>
              <td>{edit.number}</td>
              <td>{edit.record}</td>
              <td>{edit.column}</td>
              <td>
                <WasTo was={edit.was} to={edit.to} />
              </td>
              <td>{edit.caveat && <Status tone="warned">{CAVEATS[edit.caveat]}</Status>}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {edits.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(edits.length - most)} left)
        </Button>
      )}
    </div>
  );
}
