import { type ReactElement, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { BUILT_INS } from '../../services/built-in';
import { focusCanvas } from '../canvas/canvas-store';
import { CatalogueButton } from '../catalogue/CatalogueButton';
import { useRegistry } from '../services/registry';
import { placeNodes, slotFor, withNewNode } from '../state/node-actions';
import { usePreferences } from '../state/preferences';
import { KindIcon } from '../ui/KindIcon';
import { Columns } from './Columns';
import { startDrag } from './dragged';
import styles from './Palette.module.css';
import { type Addable, nodesMatching } from './search';
import { SearchBox } from './SearchBox';

const TAKES_TEXT = 'input, textarea, select, [contenteditable], [role=textbox], [role=dialog], [role=menu]';

const addEntry = ({ kind, service }: Addable): void =>
  placeNodes((flow) => withNewNode(flow, kind, slotFor(kind), service));

function Entry({ entry }: { entry: Addable }): ReactElement {
  return (
    <button
      type="button"
      className={styles.entry}
      title={entry.help}
      draggable
      onDragStart={({ dataTransfer }) => startDrag(dataTransfer, entry)}
      onClick={() => {
        addEntry(entry);
        focusCanvas();
      }}
    >
      <KindIcon icon={entry.kind.icon} />
      <span>{entry.label}</span>
    </button>
  );
}

function Nodes(): ReactElement {
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const found = nodesMatching(query, [...BUILT_INS, ...useRegistry().services]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || document.activeElement?.closest(TAKES_TEXT)) return;
      event.preventDefault();
      flushSync(() => usePreferences.setState({ isPaletteFolded: false }));
      search.current?.focus();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);

  return (
    <section className={styles.nodes} aria-label="Nodes">
      <h2>Nodes</h2>
      <SearchBox
        ref={search}
        label="Search nodes"
        shortcut="/"
        value={query}
        onChange={setQuery}
        onKeyDown={({ key }) => {
          if (key !== 'Enter' || !query.trim() || !found[0]) return;
          addEntry(found[0]);
          setQuery('');
        }}
      />
      <div className={styles.groups} data-searching={query.trim() !== '' || undefined}>
        {[...new Set(found.map(({ kind }) => kind.group))].map((group) => (
          <div key={group} role="group" aria-label={group}>
            <h3>{group}</h3>
            {found.map(
              (entry) => entry.kind.group === group && <Entry key={entry.service?.name ?? entry.label} entry={entry} />,
            )}
          </div>
        ))}
        {found.length === 0 && (
          <p className={styles.note}>No node matches. An SQL condition can test almost anything.</p>
        )}
      </div>
      <CatalogueButton />
    </section>
  );
}

export function Palette(): ReactElement {
  return (
    <div className={styles.palette}>
      <Columns />
      <Nodes />
    </div>
  );
}
