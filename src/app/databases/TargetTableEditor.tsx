import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { isInDatabase } from '../../nodes/in-database';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { useCopy } from '../state/copies';
import { setNodeFields } from '../state/node-actions';
import { openLayout } from '../tables/Layout';
import { Button } from '../ui/Button';
import styles from './databases.module.css';
import { openTargetTable } from './open';
import { TableCard } from './TableCard';
import { TableLinks } from './TableLinks';

export function TargetTableEditor({ node, field, columns }: EditorProps<string>): ReactElement {
  const copy = useCopy(node);
  if (!isInDatabase(node)) {
    return (
      <Button variant="link" className={styles.way} onClick={() => openTargetTable(node)}>
        Load a table in a database
      </Button>
    );
  }
  const toFile = (): void =>
    setNodeFields(node.name, { connection: undefined, table: undefined, errorTable: undefined });
  return (
    <Frame field={{ label: field.label }} aside={<TableLinks onChange={() => openTargetTable(node)} onFile={toFile} />}>
      <TableCard node={node} size={copy?.layout && counted(copy.layout.columns.length, 'column')}>
        {copy && !copy.layout && <Note>It is not there yet. Run makes it, with text columns.</Note>}
      </TableCard>
      {copy?.layout && (
        <Button disabled={columns.length === 0} onClick={() => openLayout(node.name)}>
          Map its columns
        </Button>
      )}
    </Frame>
  );
}
