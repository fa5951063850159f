import { ArrowDown, ArrowUp, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import type { TargetNode } from '../../../nodes/target';
import { Button, IconButton } from '../../ui/Button';
import { asOptions } from '../../ui/options';
import { Picker } from '../../ui/Picker';
import { LongList } from '../controls/LongList';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame, Note } from './Frame';
import { moved } from './typed-values';

type Loaded = NonNullable<TargetNode['columns']>;

export function TargetColumnsEditor({ id, field, value, columns, set, type }: EditorProps<Loaded>): ReactElement {
  if (!value) {
    return (
      <Frame field={field} note={columns.length > 0 ? `It loads all ${counted(columns.length, 'column')}.` : undefined}>
        <Button disabled={columns.length === 0} onClick={() => set(columns.map((name) => ({ name })))}>
          Pick, order or rename
        </Button>
      </Frame>
    );
  }
  const taken = new Set(value.map(({ name, from = name }) => from.toLowerCase()));
  const loadAll = (
    <Button variant="link" onClick={() => set(undefined)}>
      Load all
    </Button>
  );
  return (
    <Frame id={id} field={field} aside={loadAll} note="Type over a name to rename that column in the target.">
      <LongList label="Loaded columns" names={value.map(({ name, from }) => `${name} ${from ?? ''}`)}>
        {(index) => {
          const { name, from = name } = value[index] as Loaded[number];
          const rename = (typed: string): void =>
            type(value.with(index, typed === from ? { name: from } : { name: typed, from }));
          const move = (to: number): void => set(moved(value, index, to));
          // A row keeps its key as it moves, so that its button keeps the focus.
          const isFirstUse = value.findIndex((other) => (other.from ?? other.name) === from) === index;
          return (
            <li key={isFirstUse ? from : `${from} ${index}`} className={styles.loaded}>
              <input aria-label={`Name for ${from}`} value={name} onChange={({ target }) => rename(target.value)} />
              <IconButton
                label={`Move ${from} up`}
                icon={ArrowUp}
                disabled={index === 0}
                onClick={() => move(index - 1)}
              />
              <IconButton
                label={`Move ${from} down`}
                icon={ArrowDown}
                disabled={index === value.length - 1}
                onClick={() => move(index + 1)}
              />
              <IconButton
                label={`Leave out ${from}`}
                icon={X}
                repeats={false}
                onClick={() => set(value.toSpliced(index, 1))}
              />
              {from !== name && <Note>from {from}</Note>}
            </li>
          );
        }}
      </LongList>
      <Picker
        id={id}
        label={field.label}
        placeholder="Add a column"
        options={asOptions(columns.filter((column) => !taken.has(column.toLowerCase())))}
        onPick={(name) => set([...value, { name }])}
      />
    </Frame>
  );
}
