import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NamedEntry } from '../../../services/definition';
import { Button, IconButton } from '../../ui/Button';
import styles from './page.module.css';

interface EntryListProps {
  /** What one entry is, such as "Input". */
  noun: string;
  /** What a new name starts with. */
  prefix?: string;
  entries: readonly NamedEntry[];
  onChange: (entries: NamedEntry[]) => void;
}

export function EntryList({ noun, prefix = '', entries, onChange }: EntryListProps): ReactElement {
  return (
    <div className={styles.entryList}>
      {entries.map((entry, index) => (
        <div key={index}>
          <input
            aria-label={`${noun} ${index + 1}`}
            value={entry.name}
            spellCheck={false}
            onChange={({ target }) => onChange(entries.with(index, { ...entry, name: target.value.trim() }))}
          />
          <input
            aria-label={`Description of ${noun.toLowerCase()} ${index + 1}`}
            placeholder="Description"
            value={entry.description ?? ''}
            onChange={({ target }) => onChange(entries.with(index, { ...entry, description: target.value }))}
          />
          <IconButton
            label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            icon={X}
            onClick={() => onChange(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button variant="quiet" icon={Plus} onClick={() => onChange([...entries, { name: prefix }])}>
        Add {noun.toLowerCase()}
      </Button>
    </div>
  );
}
