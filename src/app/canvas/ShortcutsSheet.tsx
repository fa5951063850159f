import { CircleHelp } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { isTaken, MODIFIER } from '../shell/page-events';
import { IconButton } from '../ui/Button';
import { Sheet } from '../ui/Sheet';
import styles from './ShortcutsSheet.module.css';

const SHORTCUTS: Record<string, [does: string, ...keys: string[]][]> = {
  Anywhere: [
    ['Run the flow', `${MODIFIER}Enter`],
    ['Undo', `${MODIFIER}Z`],
    ['Redo', `${MODIFIER}Shift+Z`],
    ['Save the flow as a file', `${MODIFIER}S`],
    ['Paste cells from a spreadsheet', `${MODIFIER}V`],
    ['Search the nodes', '/'],
    ['Show this sheet', '?'],
  ],
  'On the canvas': [
    ['Go from node to node', 'Arrows'],
    ['Move a node, or reorder a rule', 'Shift+Arrows'],
    ['Show its rows', 'Enter'],
    ['Fold or open its checkpoint', '-', '+'],
    ['Rename', 'F2'],
    ['Duplicate', `${MODIFIER}D`],
    ['Copy, cut, paste', `${MODIFIER}C`, `${MODIFIER}X`, `${MODIFIER}V`],
    ['Delete', 'Delete'],
    ['Select all, or nothing', `${MODIFIER}A`, 'Esc'],
  ],
  'In the list of columns': [
    ['Go from column to column', '↑', '↓'],
    ['Choose a rule for it', 'Enter'],
  ],
  'In a grid': [
    ['Go from cell to cell', 'Arrows'],
    ['Open a cell, or a header’s menu', 'Enter'],
    ['Copy a cell', `${MODIFIER}C`],
  ],
};

function ShortcutsSheet({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Sheet
      wide
      title="Keyboard shortcuts"
      description="Drop in a file, click a column to give it a rule, and press Run. All of it works by keyboard too."
      onClose={onClose}
    >
      <div className={styles.sheet}>
        {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
          <section key={place}>
            <h3>{place}</h3>
            <dl>
              {shortcuts.map(([does, ...keys]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  {keys.map((key) => (
                    <dd key={key}>
                      <kbd>{key}</kbd>
                    </dd>
                  ))}
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Sheet>
  );
}

export function HelpButton(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === '?' && !isTaken(event)) setOpen(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <IconButton label="Help" title="Help (?)" icon={CircleHelp} onClick={() => setOpen(true)} />
      {isOpen && <ShortcutsSheet onClose={() => setOpen(false)} />}
    </>
  );
}
