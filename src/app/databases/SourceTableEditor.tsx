import { ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { isInDatabase } from '../../nodes/in-database';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { Doubts } from '../inspector/source/Doubts';
import { GoneColumns } from '../inspector/source/GoneColumns';
import { useCopy } from '../state/copies';
import { setNodeFields } from '../state/node-actions';
import { useSourceDescription } from '../state/source-description';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './databases.module.css';
import { openSourceTable, openTableRules } from './open';
import { TableCard } from './TableCard';
import { TableLinks } from './TableLinks';

export function SourceTableEditor({ node, field }: EditorProps<string>): ReactElement {
  const [copy, { description, loading }] = [useCopy(node), useSourceDescription(node.name)];
  if (!isInDatabase(node)) {
    return (
      <Button variant="link" className={styles.way} onClick={() => openSourceTable(node)}>
        Read from a database instead
      </Button>
    );
  }
  const facts = loading ? undefined : description?.facts;
  const toFile = (): void => setNodeFields(node.name, { connection: undefined, table: undefined, query: undefined });
  return (
    <Frame field={{ label: field.label }} aside={<TableLinks onChange={() => openSourceTable(node)} onFile={toFile} />}>
      <TableCard node={node} size={facts && `${copy?.isPartial ? 'the first ' : ''}${counted(facts.read, 'row')}`}>
        {copy?.isPartial && <Status tone="warned">A sample, since it is too large for the browser</Status>}
      </TableCard>
      {copy?.layout && (
        <Button icon={ListChecks} onClick={() => openTableRules(node)}>
          Take its constraints as rules
        </Button>
      )}
      <GoneColumns source={node.name} />
      {description && <Doubts source={node} columns={description.columns} />}
    </Frame>
  );
}
