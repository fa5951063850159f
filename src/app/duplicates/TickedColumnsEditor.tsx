import type { ReactElement } from 'react';
import { sameName } from '../../expression/column';
import { unlessEmpty } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import styles from './duplicates.module.css';

/** A ticked column that no longer reaches the node stays in the list, so that it can be unticked. */
export function TickedColumnsEditor({ id, field, value = [], columns, set }: EditorProps<string[]>): ReactElement {
  const isIn = (names: readonly string[], name: string): boolean => names.some((other) => sameName(other, name));
  const all = [...columns, ...value.filter((name) => !isIn(columns, name))];
  const toggle = (name: string): void =>
    set(unlessEmpty(all.filter((other) => isIn(value, other) !== (other === name))));
  return (
    <Frame field={field}>
      <div role="group" aria-label={field.label} className={styles.ticks}>
        {all.map((name, place) => (
          <label key={name} title={name}>
            <input
              id={place === 0 ? id : undefined}
              type="checkbox"
              checked={isIn(value, name)}
              onChange={() => toggle(name)}
            />
            <span>{name}</span>
          </label>
        ))}
      </div>
    </Frame>
  );
}
