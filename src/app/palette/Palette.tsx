import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { NodeKind } from '../../nodes/kind';
import { focusCanvas } from '../canvas/canvas-store';
import { CatalogueButton } from '../catalogue/CatalogueButton';
import { createNode } from '../state/node-actions';
import { KindIcon } from '../ui/KindIcon';
import { Columns } from './Columns';
import { startDrag } from './dragged';
import styles from './Palette.module.css';
import { kindsMatching } from './search';
import { SearchBox } from './SearchBox';

const TAKES_TEXT = 'input, textarea, select, [contenteditable], [role=textbox], [role=dialog], [role=menu]';

function Entry({ kind }: { kind: NodeKind }): ReactElement {
  return (
    <button
      type="button"
      className={styles.entry}
      title={kind.help}
      draggable
      onDragStart={({ dataTransfer }) => startDrag(dataTransfer, kind)}
      onClick={() => {
        createNode(kind);
        focusCanvas();
      }}
    >
      <KindIcon icon={kind.icon} />
      {kind.label}
    </button>
  );
}

function Nodes(): ReactElement {
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const kinds = kindsMatching(query);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || document.activeElement?.closest(TAKES_TEXT)) return;
      event.preventDefault();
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
          if (key !== 'Enter' || !query.trim() || !kinds[0]) return;
          createNode(kinds[0]);
          setQuery('');
        }}
      />
      <div className={styles.groups} data-searching={query.trim() !== '' || undefined}>
        {[...new Set(kinds.map(({ group }) => group))].map((group) => (
          <div key={group} role="group" aria-label={group}>
            <h3>{group}</h3>
            {kinds.map((kind) => kind.group === group && <Entry key={kind.kind} kind={kind} />)}
          </div>
        ))}
        {kinds.length === 0 && (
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
