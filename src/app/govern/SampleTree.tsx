import { type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import { cellOf, isRecord } from '../../http/json';
import { excerpt } from '../../http/secrets';
import { Button } from '../ui/Button';
import { ListButton } from './ButtonList';
import { pathOf, type JsonPath } from './columns';
import styles from './builder.module.css';

const FIRST_ITEMS = 2;
const FIRST_KEYS = 100;
/** Anything deeper is shown as one value. */
const DEEPEST = 12;

interface BranchProps {
  value: unknown;
  place?: JsonPath;
  onPick: (place: JsonPath) => void;
}

/** A reply's JSON, in which each value is a button. */
export function SampleTree({ value, place = [], onPick }: BranchProps): ReactElement {
  const [shown, setShown] = useState(Array.isArray(value) ? FIRST_ITEMS : FIRST_KEYS);
  const entries = Array.isArray(value) ? [...value.entries()] : isRecord(value) ? Object.entries(value) : [];
  if (entries.length === 0 || place.length === DEEPEST) {
    const text = excerpt(cellOf(value)) || 'empty';
    return (
      <ListButton className={styles.value} aria-label={`${text}, at ${pathOf(place)}`} onClick={() => onPick(place)}>
        {text}
      </ListButton>
    );
  }
  return (
    <ul>
      {entries.slice(0, shown).map(([key, item]) => (
        <li key={key}>
          {typeof key === 'number' ? `[${key}]` : `${key}:`}{' '}
          <SampleTree value={item} place={[...place, key]} onPick={onPick} />
        </li>
      ))}
      {entries.length > shown && (
        <li>
          <ListButton asChild>
            <Button variant="link" onClick={() => setShown(shown * 4)}>
              {formatCount(entries.length - shown)} more
            </Button>
          </ListButton>
        </li>
      )}
    </ul>
  );
}
