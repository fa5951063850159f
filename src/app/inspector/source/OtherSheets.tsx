import type { ReactNode } from 'react';
import { counted } from '../../../errors/wording';
import type { Layout } from '../../../files/table';
import { addSheet } from '../../state/node-actions';
import { Button } from '../../ui/Button';
import { Menu, MenuItem } from '../../ui/Menu';

/** A source reads one sheet, so the others must not go unnoticed. */
export function OtherSheets({ source, layout }: { source: string; layout: Layout }): ReactNode {
  const others = layout.sheets?.filter((sheet) => sheet !== layout.sheet) ?? [];
  if (others.length === 0) return null;
  return (
    <p>
      The workbook has {counted(others.length, 'more sheet')}.{' '}
      <Menu trigger={<Button variant="link">Add a sheet as a source</Button>}>
        {others.map((sheet) => (
          <MenuItem key={sheet} onSelect={() => addSheet(source, sheet)}>
            {sheet}
          </MenuItem>
        ))}
      </Menu>
    </p>
  );
}
