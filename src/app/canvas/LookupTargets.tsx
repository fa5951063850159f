import { Popover } from 'radix-ui';
import { type DragEvent, type ReactElement, useEffect, useState } from 'react';
import { useGraph } from '../inspector/use-graph';
import { addLookup, isLookedIn, likelyKey } from '../tables/adding';
import { useSides } from '../tables/use-sides';
import floating from '../ui/floating.module.css';
import { canvasRoot, useCanvas } from './canvas-store';

const close = (): void => useCanvas.setState({ meeting: undefined });

/** The columns of the table that a column is dragged over. Dropping it on one adds a lookup. */
export function LookupTargets(): ReactElement | null {
  const meeting = useCanvas((state) => state.meeting);
  const graph = useGraph();
  const [side] = useSides([meeting?.table ?? '']);
  const [over, setOver] = useState<string>();
  useEffect(() => {
    addEventListener('dragend', close);
    return () => removeEventListener('dragend', close);
  }, []);
  const card = meeting && canvasRoot.current?.querySelector(`[data-id="${meeting.piece}"]`);
  if (!meeting || !card || !side) return null;
  const { column, table } = meeting;
  const likely = likelyKey(column.name, table);
  const title = isLookedIn(graph, column.source, table)
    ? `Drop on the column to look up in ${column.source}`
    : `Drop on the column that ${column.name} matches`;
  const hover = (event: DragEvent, name: string): void => {
    event.preventDefault();
    setOver(name);
  };
  return (
    <Popover.Root key={table} open>
      <Popover.Anchor virtualRef={{ current: card }} />
      <Popover.Portal>
        {/* It overlaps its card, so that the pointer never leaves both. */}
        <Popover.Content
          className={floating.menu}
          aria-label={`Columns of ${table}`}
          side="right"
          align="start"
          sideOffset={-12}
          collisionPadding={8}
          onOpenAutoFocus={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <p className={floating.label}>{title}</p>
          {side.columns
            .toSorted((a, b) => Number(b === likely) - Number(a === likely))
            .map((name) => (
              <div
                key={name}
                className={floating.item}
                data-highlighted={name === over || undefined}
                onDragEnter={(event) => hover(event, name)}
                onDragOver={(event) => hover(event, name)}
                onDrop={(event) => {
                  event.preventDefault();
                  close();
                  addLookup(column, table, name);
                }}
              >
                {name}
              </div>
            ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
